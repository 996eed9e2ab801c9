#pragma once

// From the Debian packages that scripts/test installs.
namespace curvet::test::fonts {

inline constexpr const char* dejavu = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
inline constexpr const char* arabic = "/usr/share/fonts/opentype/fonts-hosny-amiri/Amiri-Regular.ttf";
inline constexpr const char* layered = "/usr/share/fonts/opentype/fonts-hosny-amiri/AmiriQuranColored.ttf";
inline constexpr const char* devanagari = "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf";
inline constexpr const char* collection = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
inline constexpr const char* cff = "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf";
inline constexpr const char* variable = "/usr/share/fonts/truetype/inter-vf/Inter.var.ttf";
inline constexpr const char* emoji = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";
inline constexpr const char* fira = "/usr/share/fonts/truetype/firacode/FiraCode-Regular.ttf";
inline constexpr const char* fira_woff = "/usr/share/fonts-firacode/woff/FiraCode-Regular.woff";
inline constexpr const char* fira_woff2 = "/usr/share/fonts-firacode/woff2/FiraCode-Regular.woff2";

} // namespace curvet::test::fonts
