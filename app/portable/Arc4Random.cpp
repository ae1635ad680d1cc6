#include <QRandomGenerator>

#include <algorithm>
#include <cstdlib>
#include <span>

/// The static libarchive calls this, which glibc has had only since 2.36.
extern "C" void arc4random_buf(void *buffer, std::size_t size) noexcept // NOLINT(readability-inconsistent-*)
{
    std::ranges::generate(std::span(static_cast<quint8 *>(buffer), size),
                          [] { return quint8(QRandomGenerator::system()->generate()); });
}
