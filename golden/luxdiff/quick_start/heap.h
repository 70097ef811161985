#pragma once

namespace lux {

// Puts the start of the heap on one huge page, which holds all that a small pair needs. Clearing it takes a quarter of
// the time of faulting in those pages one by one. Call it before any thread starts.
void start_heap_on_huge_page();

}  // namespace lux
