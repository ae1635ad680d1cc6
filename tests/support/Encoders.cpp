#include "tests/support/Encoders.h"

#include "core/base/Text.h"
#include "core/formats/Crc32c.h"

#include <QFloat16>
#include <QtEndian>

#include <protozero/pbf_writer.hpp>

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <bit>

namespace trainscope::test {

namespace {

constexpr double StartTime = 1'700'000'000;

template<typename T>
QByteArray littleEndian(T number)
{
    QByteArray bytes(sizeof number, '\0');
    qToLittleEndian(number, bytes.data());
    return bytes;
}

} // namespace

QByteArray eventRecord(const QByteArray &payload)
{
    const QByteArray length = littleEndian(quint64(payload.size()));
    return length + littleEndian(maskedCrc32c(viewOf(length))) + payload + littleEndian(maskedCrc32c(viewOf(payload)));
}

QByteArray eventFileHeader(double delay)
{
    std::string bytes;
    protozero::pbf_writer event(bytes);
    event.add_double(1, StartTime + delay);
    event.add_string(3, "brain.Event:2");
    return eventRecord(QByteArray::fromStdString(bytes));
}

QByteArray scalarEvent(const QByteArray &tag, qint64 step, float value, EventStyle style, double delay)
{
    std::string bytes;
    {
        protozero::pbf_writer event(bytes);
        event.add_double(1, StartTime + double(step) + delay);
        event.add_int64(2, step);
        protozero::pbf_writer summary(event, 5);
        protozero::pbf_writer entry(summary, 1);
        entry.add_string(1, tag.toStdString());
        if (style == EventStyle::SimpleValue) {
            entry.add_float(2, value);
        } else if (style == EventStyle::HalfTensor) {
            protozero::pbf_writer tensor(entry, 8);
            tensor.add_enum(1, 19);
            const std::array<qint32, 1> bits = {std::bit_cast<quint16>(qfloat16(value))};
            tensor.add_packed_int32(13, bits.begin(), bits.end());
        } else {
            protozero::pbf_writer tensor(entry, 8);
            tensor.add_enum(1, 1);
            tensor.add_bytes(4, littleEndian(value).toStdString());
        }
    }
    return eventRecord(QByteArray::fromStdString(bytes));
}

QByteArray restartEvent(qint64 step, double delay)
{
    std::string bytes;
    {
        protozero::pbf_writer event(bytes);
        event.add_double(1, StartTime + double(step) + delay);
        event.add_int64(2, step);
        protozero::pbf_writer session(event, 7);
        session.add_enum(1, 1);
    }
    return eventRecord(QByteArray::fromStdString(bytes));
}

QByteArray scalarWithImageEvent(const QByteArray &tag, qint64 step, float value, qsizetype imageBytes)
{
    std::string bytes;
    {
        protozero::pbf_writer event(bytes);
        event.add_int64(2, step);
        protozero::pbf_writer summary(event, 5);
        protozero::pbf_writer(summary, 1).add_string(4, std::string(imageBytes, 'i'));
        protozero::pbf_writer scalar(summary, 1);
        scalar.add_string(1, tag.toStdString());
        scalar.add_float(2, value);
    }
    return eventRecord(QByteArray::fromStdString(bytes));
}

QByteArray mindSporeCheckpoint(int parameters)
{
    std::string bytes;
    protozero::pbf_writer checkpoint(bytes);
    for (int i = 0; i < parameters; ++i) {
        protozero::pbf_writer value(checkpoint, 1);
        value.add_string(1, "conv" + std::to_string(i) + ".weight");
        protozero::pbf_writer tensor(value, 2);
        tensor.add_string(2, "Float32");
        tensor.add_string(3, std::string(3000, 'w'));
    }
    return QByteArray::fromStdString(bytes);
}

QByteArray gzipped(const QByteArray &bytes)
{
    z_stream stream = {};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    QByteArray packed(qsizetype(deflateBound(&stream, uLong(bytes.size()))), '\0');
    stream.next_in = reinterpret_cast<const Bytef *>(bytes.constData());
    stream.avail_in = uInt(bytes.size());
    stream.next_out = reinterpret_cast<Bytef *>(packed.data());
    stream.avail_out = uInt(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(qsizetype(stream.total_out));
    deflateEnd(&stream);
    return packed;
}

} // namespace trainscope::test
