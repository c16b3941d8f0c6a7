// Large arrays come and go in every task. mimalloc reuses their pages, where the system's allocator faults in new ones.
#include <mimalloc-new-delete.h>
