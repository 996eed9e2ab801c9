#pragma once

#include <memory>
#include <utility>

namespace curvet {

/// An unchanging value that many parts of a scene may hold at the cost of one, or nothing. It compares by value.
template <class T> class Shared {
public:
    Shared() = default;
    explicit Shared(std::shared_ptr<const T> value) : value_(std::move(value)) {}

    explicit operator bool() const { return value_ != nullptr; }
    [[nodiscard]] const T* get() const { return value_.get(); }
    [[nodiscard]] const T& operator*() const { return *value_; }
    [[nodiscard]] const T* operator->() const { return get(); }

    bool operator==(const Shared& other) const {
        return value_ == other.value_ || (value_ && other.value_ && *value_ == *other.value_);
    }

private:
    std::shared_ptr<const T> value_;
};

template <class T> [[nodiscard]] Shared<T> share(T value) {
    return Shared<T>{std::make_shared<const T>(std::move(value))};
}

} // namespace curvet
