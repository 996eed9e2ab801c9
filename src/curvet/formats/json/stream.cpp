#include "curvet/formats/json/stream.hpp"

#include "curvet/formats/json/node.hpp"

#include <fmt/format.h>

namespace curvet::json {
namespace {

using Json = nlohmann::json;

/// Enough for max_nesting masks that are each written in place.
constexpr std::size_t max_depth = 1100;

/// The library's own filtering parser takes quadratic time over a long list of objects.
class Builder {
public:
    Builder(Json& top, const TakeEntry& take) : take_(&take), top_(&top), member_(&top) {}

    bool null() { return scalar(nullptr); }
    bool boolean(bool value) { return scalar(value); }
    bool number_integer(Json::number_integer_t value) { return scalar(value); }
    bool number_unsigned(Json::number_unsigned_t value) { return scalar(value); }
    bool number_float(double value, const std::string& /*text*/) { return scalar(value); }
    bool string(std::string& value) { return scalar(std::move(value)); }
    bool binary(Json::binary_t& value) { return scalar(std::move(value)); }
    bool start_object(std::size_t /*size*/) { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) { return open(Json::array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(const std::string& key) {
        if (open_.size() == 1) {
            in_paths_ = key == "paths";
            if (in_paths_ && top_->contains(key)) {
                throw ValueError({key}, "this key appears twice");
            }
        }
        member_ = &(*open_.back())[key];
        return true;
    }

    template <class Error>
    [[noreturn]] static bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Error& error) {
        throw Error{error};
    }

private:
    Json& add(Json value) {
        return !open_.empty() && open_.back()->is_array() ? open_.back()->emplace_back(std::move(value))
                                                          : *member_ = std::move(value);
    }

    bool scalar(Json value) {
        add(std::move(value));
        return finished();
    }

    bool open(Json container) {
        if (open_.size() == max_depth) {
            throw ValueError({}, "the values are nested too deeply");
        }
        open_.push_back(&add(std::move(container)));
        return true;
    }

    bool close() {
        open_.pop_back();
        return finished();
    }

    bool finished() {
        if (in_paths_ && open_.size() == 2 && open_.back()->is_array()) {
            (*take_)(*top_, open_.back()->back());
            open_.back()->clear();
        }
        return true;
    }

    const TakeEntry* take_;
    Json* top_;
    Json* member_; ///< The value of the latest key.
    std::vector<Json*> open_;
    bool in_paths_ = false;
};

} // namespace

Json parse_streaming(std::string_view text, const TakeEntry& take) {
    Json top;
    Builder builder{top, take};
    Json::sax_parse(text, &builder);
    return top;
}

void with_lines(std::string_view text, const Origin& origin, const std::function<void()>& read) {
    try {
        read();
    } catch (const ValueError& error) {
        const Place& place = error.place();
        origin.fail(place.empty() ? 1 : line_of(text, place),
                    fmt::format("{}{}{}", describe(place), place.empty() ? "" : ": ", error.what()));
    } catch (const nlohmann::json::exception& error) {
        // The library's message starts with its own number and, for some faults, the position.
        std::string_view message = error.what();
        take_until(message, message.find("parse error at") == std::string_view::npos ? ']' : ':');
        origin.fail(line_of(text, std::nullopt), fmt::format("not valid JSON: {}", trim(message).substr(0, 200)));
    }
}

} // namespace curvet::json
