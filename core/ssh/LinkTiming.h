#pragma once

#include <chrono>

namespace trainscope {

struct LinkTiming
{
    std::chrono::milliseconds keepalive{5'000};
    std::chrono::milliseconds stale{12'000};  ///< Silence after which the host shows as stale.
    std::chrono::milliseconds giveUp{30'000}; ///< Silence after which the connection is dropped and made again.
    std::chrono::milliseconds firstRetry{1'000};
    std::chrono::milliseconds longestRetry{30'000};
};

} // namespace trainscope
