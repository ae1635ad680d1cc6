#include "core/formats/Crc32c.h"

#include <QtEndian>

#include <array>
#include <bit>

namespace trainscope {

namespace {

/// Table n gives the effect of a byte that has n more bytes after it, so eight are taken at once.
constexpr auto CrcTables = [] {
    std::array<std::array<quint32, 256>, 8> tables = {};
    for (quint32 byte = 0; byte < 256; ++byte) {
        quint32 crc = byte;
        for (auto &table : tables) {
            for (int bit = 0; bit < 8; ++bit)
                crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0x82f63b78U : 0);
            table[byte] = crc;
        }
    }
    return tables;
}();

} // namespace

quint32 maskedCrc32c(std::string_view bytes)
{
    quint32 crc = ~0U;
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
        const quint64 word = qFromLittleEndian<quint64>(bytes.data()) ^ crc;
        const auto effect = [word](int i) { return CrcTables[7 - i][(word >> (8 * i)) & 0xff]; };
        crc = effect(0) ^ effect(1) ^ effect(2) ^ effect(3) ^ effect(4) ^ effect(5) ^ effect(6) ^ effect(7);
    }
    for (const char byte : bytes)
        crc = (crc >> 8) ^ CrcTables[0][(crc ^ static_cast<unsigned char>(byte)) & 0xff];
    return std::rotr(~crc, 15) + 0xa282ead8U;
}

} // namespace trainscope
