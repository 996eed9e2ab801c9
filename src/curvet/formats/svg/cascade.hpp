#pragma once

#include "curvet/formats/svg/selector.hpp"
#include "curvet/formats/svg/style.hpp"

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace curvet::svg {

/// An @font-face rule.
struct FontFace {
    const Element* owner = nullptr;
    std::optional<std::filesystem::path> folder{}; ///< What its addresses are relative to.
    std::map<std::string, std::string_view> descriptors{};

    /// Empty if it is missing.
    [[nodiscard]] std::string_view descriptor(const std::string& name) const {
        return descriptors.contains(name) ? descriptors.at(name) : "";
    }
};

/// A document's style sheets, and the order in which they and each element's own attributes apply.
class Cascade {
public:
    /// Adds the sheet of a <style> element, unless it is not CSS or is for other media.
    void add_sheet(const Element& style);

    /// Adds the sheet at an address, which is relative to `folder`. `owner` is blamed for what is wrong with it.
    void import_sheet(std::string_view url, const std::optional<std::filesystem::path>& folder, const Element& owner,
                      int depth = 0);

    /// From the weakest to the strongest. They last as long as this does.
    [[nodiscard]] std::vector<Declaration> declarations_of(const Element& element);

    [[nodiscard]] const std::vector<FontFace>& font_faces() const { return font_faces_; }

private:
    struct Rule {
        Selector selector;
        std::span<const Declaration> declarations;
    };

    struct Sheet {
        const Element* owner;
        std::optional<std::filesystem::path> folder;
        int depth = 0; ///< Of imports and conditional rules.
    };

    [[nodiscard]] std::string_view keep(std::string_view css);
    void add_rules(std::string_view css, const Sheet& sheet);
    void add_at_rule(std::string_view prelude, std::string_view block, const Sheet& sheet);
    void add_rule(std::string_view selectors, std::string_view block);
    [[nodiscard]] std::vector<const Rule*> rules_for(const Element& element) const;

    std::deque<std::string> texts_;
    std::deque<std::vector<Declaration>> blocks_;
    std::vector<Rule> rules_;
    std::vector<FontFace> font_faces_;
    /// The rules whose subject must have "#id", ".class" or "name", and under "" the rest.
    std::map<std::string, std::vector<std::size_t>, std::less<>> index_;
};

} // namespace curvet::svg
