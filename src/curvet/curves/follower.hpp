#pragma once

#include "curvet/curves/distance_table.hpp"

#include <cstdint>
#include <memory>

namespace curvet {

enum class AtEnd : std::uint8_t {
    stop,
    loop,      ///< Carries on from the other end, which on an open path is a jump.
    ping_pong, ///< Turns back.
};

struct FollowerOptions {
    double speed = 1; ///< Distance per unit of time. Below zero it travels backwards.
    AtEnd at_end = AtEnd::stop;
    double start = 0; ///< A distance along the path.
};

/// Moves along a path at constant speed, however unevenly the path's t runs. Copies share one table.
template <Point V> class Follower {
public:
    /// These and the functions that move it throw std::invalid_argument for a distance that is not finite.
    explicit Follower(Path<V> path, const FollowerOptions& options = {});
    explicit Follower(std::shared_ptr<const DistanceTable<V>> table, const FollowerOptions& options = {});

    /// One long step ends where many short ones would, even over several laps.
    void advance(double time);
    void move_to(double distance);
    void set_speed(double speed) { speed_ = speed; }

    [[nodiscard]] const DistanceTable<V>& table() const { return *table_; }
    [[nodiscard]] double speed() const { return speed_; }

    /// From the start of the path.
    [[nodiscard]] double distance() const { return is_returning() ? 2 * table_->length() - phase_ : phase_; }
    [[nodiscard]] PathParameter place() const { return table_->parameter_at(distance()); }
    [[nodiscard]] V position() const { return table_->point_at(distance()); }

    /// The unit tangent, turned the way that it travels.
    [[nodiscard]] V facing() const;

    /// Whether it has stopped at the end that it was heading for.
    [[nodiscard]] bool finished() const;

private:
    [[nodiscard]] bool is_returning() const { return phase_ > table_->length(); }

    std::shared_ptr<const DistanceTable<V>> table_;
    double speed_;
    AtEnd at_end_;
    double phase_ = 0; ///< The distance, which for ping_pong goes on to twice the length on the way back.
};

} // namespace curvet
