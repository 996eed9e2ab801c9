#include "curvet/curves/follower.hpp"

#include <algorithm>
#include <stdexcept>

namespace curvet {

template <Point V>
Follower<V>::Follower(Path<V> path, const FollowerOptions& options)
    : Follower(std::make_shared<const DistanceTable<V>>(std::move(path)), options) {}

template <Point V>
Follower<V>::Follower(std::shared_ptr<const DistanceTable<V>> table, const FollowerOptions& options)
    : table_(std::move(table)), speed_(options.speed), at_end_(options.at_end) {
    if (!table_) {
        throw std::invalid_argument("a follower needs a table");
    }
    move_to(options.start);
}

template <Point V> void Follower<V>::advance(double time) { move_to(phase_ + speed_ * time); }

template <Point V> void Follower<V>::move_to(double distance) {
    if (!std::isfinite(distance)) {
        throw std::invalid_argument("a follower's speed, time and distance must be finite");
    }
    const double period = table_->length() * (at_end_ == AtEnd::ping_pong ? 2 : 1);
    if (at_end_ == AtEnd::stop || period == 0) {
        phase_ = std::clamp(distance, 0.0, period);
    } else {
        const double remainder = std::fmod(distance, period);
        phase_ = remainder < 0 ? remainder + period : remainder;
    }
}

template <Point V> V Follower<V>::facing() const {
    const V tangent = table_->tangent_at(distance());
    return is_returning() != (speed_ < 0) ? -tangent : tangent;
}

template <Point V> bool Follower<V>::finished() const {
    return at_end_ == AtEnd::stop && phase_ == (speed_ < 0 ? 0 : table_->length());
}

template class Follower<Vec2>;
template class Follower<Vec3>;

} // namespace curvet
