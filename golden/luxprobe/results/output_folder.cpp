#include "luxprobe/results/output_folder.h"

#include <isa-l/crc64.h>

#include <fstream>
#include <map>
#include <mutex>
#include <set>

#include "luxprobe/base/error.h"
#include "luxprobe/base/file_guard.h"
#include "luxprobe/base/terminal.h"

namespace lux {
namespace {

namespace fs = std::filesystem;

// One line a file: "SIZE-CRC64 NAME". A name that was written again has several, and any of them is ours.
constexpr const char* ledger_name = ".luxprobe-files";
using Ledger = std::map<std::string, std::set<std::string>>;  // Fingerprints, by name.

std::string fingerprint(std::string_view bytes) {
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  return fmt::format("{}-{:016x}", bytes.size(), crc64_ecma_refl(0, data, bytes.size()));
}

std::string ledger_key(const Path& file) { return printable(file.filename().string()); }

// We write no links, so a link is the user's wherever it leads.
fs::file_type type_of(const Path& path) {
  std::error_code absent;
  return is_link(path) ? fs::file_type::symlink : fs::status(path, absent).type();
}

bool is_plain_file(const Path& path) { return type_of(path) == fs::file_type::regular; }

Ledger read_ledger(const Path& folder) {
  Ledger ledger;
  if (!is_plain_file(folder / ledger_name)) return ledger;
  std::ifstream lines(folder / ledger_name);
  for (std::string print, name; lines >> print && lines.ignore() && std::getline(lines, name);) {
    ledger[name].insert(print);
  }
  return ledger;
}

void write_ledger(const Path& folder, const Ledger& ledger) {
  std::string text;
  for (const auto& [name, prints] : ledger) {
    for (const std::string& print : prints) text += fmt::format("{} {}\n", print, name);
  }
  text.empty() ? remove_file(folder / ledger_name) : write_file(folder / ledger_name, text);
}

void enter_in_ledger(const Path& file, std::string_view bytes) {
  if (!append_to_file(file.parent_path() / ledger_name, fmt::format("{} {}\n", fingerprint(bytes), ledger_key(file)))) {
    fail("cannot write {}; choose a writable place with free space", file.string());
  }
}

bool is_in(const Ledger& ledger, const Path& file) {
  const auto entry = ledger.find(ledger_key(file));
  return entry != ledger.end() && is_plain_file(file) && entry->second.contains(fingerprint(MappedFile(file).bytes()));
}

class Guard final : public FileGuard {
 public:
  void add_input(const Path& file) {
    const std::scoped_lock lock(mutex_);
    inputs_.insert(resolved(file));
  }

  bool forget_input(const Path& file) {
    const std::scoped_lock lock(mutex_);
    return inputs_.erase(resolved(file)) > 0;
  }

  bool is_input(const Path& file) {
    const std::scoped_lock lock(mutex_);
    return !inputs_.empty() && inputs_.contains(resolved(file));
  }

  void before_reading(const Path& path) override {
    if (reading_inputs) add_input(path);
  }

  bool before_writing(const Path& path, std::string_view bytes) override {
    if (path.filename() == ledger_name) return true;
    // As when a run takes its shader from its own replay folder.
    if (is_plain_file(path) && fs::file_size(path) == bytes.size() && MappedFile(path).bytes() == bytes) return false;
    require_replaceable(path);
    enter_in_ledger(path, bytes);
    return true;
  }

  void start(const Path& folder) {
    root = folder;
    set_file_guard(this);
  }

  void stop() {
    set_file_guard(nullptr);
    inputs_.clear();
    reading_inputs = false;
    root.clear();
  }

  Path root;
  bool reading_inputs = false;

 private:
  static std::string resolved(const Path& file) {
    std::error_code unreachable;  // Reading it will say why.
    return resolved_path(file, unreachable).string();
  }

  std::mutex mutex_;
  std::set<std::string> inputs_;
};

Guard& guard() {
  static Guard the_one;
  return the_one;
}

Path made(const Path& folder) {
  make_directories(folder);
  return folder;
}

void remove_from_folder(const Path& folder, const std::vector<Path>& files, std::vector<Path>& staying) {
  Ledger ledger = read_ledger(folder);
  const std::size_t entries = ledger.size();
  for (const Path& file : files) {
    if (!ledger.contains(ledger_key(file))) continue;
    if (is_in(ledger, file) && !guard().is_input(file)) remove_file(file);
    if (type_of(file) == fs::file_type::not_found) {
      ledger.erase(ledger_key(file));
    } else {
      staying.push_back(file);
    }
  }
  if (ledger.size() != entries) write_ledger(folder, ledger);
}

void remove_tree(const Path& folder, std::vector<Path>& staying) {
  std::error_code error;
  const std::vector<Path> entries(fs::directory_iterator(folder, error), {});
  std::vector<Path> files;
  for (const auto& [name, prints] : read_ledger(folder)) files.push_back(folder / Path(name).filename());
  for (const Path& entry : entries) {
    if (type_of(entry) == fs::file_type::directory) {
      remove_tree(entry, staying);
    } else if (ledger_key(entry) != entry.filename()) {
      files.insert(files.begin(), entry);  // The ledger spells out its control characters.
    }
  }
  remove_from_folder(folder, files, staying);
  if (!entries.empty() && type_of(folder) == fs::file_type::directory && !fs::equivalent(folder, guard().root, error)) {
    fs::remove(folder, error);  // Only if it is empty now.
  }
}

std::map<Path, std::vector<Path>> by_folder(const std::vector<Path>& files) {
  std::map<Path, std::vector<Path>> folders;
  for (const Path& file : files) folders[file.parent_path()].push_back(file);
  return folders;
}

}  // namespace

OutputFolder::OutputFolder(const Path& path, const std::vector<Path>& inputs) : path_(made(path)), lock_(path_) {
  add_inputs(inputs);
  guard().start(path_);
}

OutputFolder::~OutputFolder() { guard().stop(); }

void read_inputs(const std::function<void()>& read) {
  guard().reading_inputs = true;
  read();
  guard().reading_inputs = false;
}

void add_inputs(const std::vector<Path>& files) {
  for (const Path& file : files) guard().add_input(file);
}

bool is_ours(const Path& file) { return is_plain_file(file) && is_in(read_ledger(file.parent_path()), file); }

void adopt(const std::vector<Path>& files) {
  for (const Path& file : files) {
    if (is_plain_file(file)) enter_in_ledger(file, MappedFile(file).bytes());
  }
}

std::vector<Path> remove_ours(const std::vector<Path>& paths) {
  std::vector<Path> staying;
  std::vector<Path> files;
  std::vector<Path> folders;
  for (const Path& path : paths) {
    std::error_code absent;
    (fs::is_directory(path, absent) ? folders : files).push_back(path);
  }
  for (const auto& [folder, its_files] : by_folder(files)) remove_from_folder(folder, its_files, staying);
  for (const Path& folder : folders) remove_tree(folder, staying);
  return staying;
}

void require_replaceable(const Path& file) {
  if (type_of(file) == fs::file_type::not_found) return;
  const char* why = guard().is_input(file) ? "is also an input"
                    : is_ours(file)        ? nullptr
                                           : "was not written by luxprobe, or has changed since";
  if (why != nullptr) fail("{} {}, and would be overwritten; move it, or write to another folder", file.string(), why);
}

void set_input_aside(const Path& file, const Path& copy) {
  if (!guard().is_input(file) || !is_ours(file)) return;
  write_file(copy, MappedFile(file).bytes());
  guard().forget_input(file);
}

std::string start_of(const Path& file, std::size_t count) {
  if (!is_plain_file(file)) return "";
  std::string bytes(count, '\0');
  std::ifstream stream(file, std::ios::binary);
  bytes.resize(static_cast<std::size_t>(stream.read(bytes.data(), std::ssize(bytes)).gcount()));
  return bytes;
}

}  // namespace lux
