#include "prognosa/base/memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "prognosa/base/error.h"

namespace prognosa {
namespace {

double usable_bytes() {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (double limit = 0; std::ifstream(file) >> limit) bytes = std::min(bytes, limit);
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  return bytes;
}

}  // namespace

void require_memory(double bytes, std::string_view work, std::string_view remedy) {
  static const double usable = usable_bytes();
  if (bytes > usable)
    refuse("{} would need at least {:.1f} GB of memory, and there are {:.1f} GB. {}", work, bytes / 1e9, usable / 1e9,
           remedy);
}

}  // namespace prognosa
