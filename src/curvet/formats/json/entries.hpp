#pragma once

#include "curvet/formats/json/definitions.hpp"

namespace curvet::json {

/// Gathers the entries of a list of paths: shapes, text, and groups of further entries.
class Entries {
public:
    explicit Entries(Definitions& definitions) : definitions_(&definitions) {}

    void add(const Node& entry);
    void add_all(const Node& list);

    Artwork art;
    /// The shapes whose stroke has no width of its own, and so far has 1.
    std::vector<std::size_t> default_widths;

private:
    void add_content(const Node& entry);
    void add_text(const Node& entry);
    void add_group(const Node& entry);

    Definitions* definitions_;
};

} // namespace curvet::json
