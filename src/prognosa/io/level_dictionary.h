#pragma once

#include <boost/unordered/unordered_flat_set.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace prognosa {

/// Gives each distinct text a code, in order of first appearance.
class LevelDictionary {
 public:
  LevelDictionary() : codes_(0, Hash{&levels_}, Equal{&levels_}) {}
  LevelDictionary(const LevelDictionary&) = delete;
  LevelDictionary& operator=(const LevelDictionary&) = delete;

  std::int32_t code_of(std::string_view text) {
    // Most cells repeat a recent one, and a glance at its ends finds it.
    const std::size_t glance =
        text.size() < 2 ? text.size() : text.size() + 7U * text.front() + 13U * text[text.size() - 2];
    std::int32_t& recent = recent_[(text.empty() ? 0 : glance + 131U * text.back()) % recent_.size()];
    if (recent >= std::ssize(levels_) || levels_[recent] != text) recent = look_up(text);
    return recent;
  }

  std::vector<std::string> release() && { return std::move(levels_); }

 private:
  std::int32_t look_up(std::string_view text) {
    // Ids mostly come in order, and text that sorts after all before it is new without any look-up.
    if (codes_.empty() && (levels_.empty() || std::pair(levels_.back().size(), std::string_view(levels_.back())) <
                                                  std::pair(text.size(), text))) {
      return add(text);
    }
    while (codes_.size() < levels_.size()) codes_.insert(static_cast<std::int32_t>(codes_.size()));
    const auto found = codes_.find(text);
    return found == codes_.end() ? add(text) : *found;
  }

  // The set holds codes alone, and looks their text up in the levels.
  struct Hash {
    using is_transparent = void;
    const std::vector<std::string>* levels;
    std::size_t operator()(std::string_view text) const { return boost::hash<std::string_view>()(text); }
    std::size_t operator()(std::int32_t code) const { return (*this)(std::string_view((*levels)[code])); }
  };
  struct Equal {
    using is_transparent = void;
    const std::vector<std::string>* levels;
    bool operator()(std::int32_t a, std::int32_t b) const { return a == b; }
    bool operator()(std::string_view text, std::int32_t code) const { return (*levels)[code] == text; }
  };

  std::int32_t add(std::string_view text) {
    levels_.emplace_back(text);
    return static_cast<std::int32_t>(levels_.size() - 1);
  }

  std::vector<std::string> levels_;
  boost::unordered_flat_set<std::int32_t, Hash, Equal> codes_;
  std::array<std::int32_t, 512> recent_{};
};

}  // namespace prognosa
