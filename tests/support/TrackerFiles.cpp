#include "tests/support/TrackerFiles.h"

#include "tests/support/Encoders.h"

#include <QtEndian>

#include <protozero/pbf_writer.hpp>
#include <zlib.h>

namespace trainscope::test {

namespace {

constexpr qint64 FirstTimestamp = 1'700'000'000;
constexpr qsizetype BlockBytes = 32768;
constexpr qsizetype ChunkHeaderBytes = 7;

Proto itemsOf(const JsonItems &items)
{
    Proto all;
    for (const auto &[key, json] : items) {
        Proto item;
        for (const QByteArray &part : key.split('|'))
            item.bytes(2, part);
        all.message(1, item.bytes(16, json));
    }
    return all;
}

} // namespace

Proto &Proto::bytes(int field, const QByteArray &value)
{
    protozero::pbf_writer(m_bytes).add_bytes(field, value.toStdString());
    return *this;
}

Proto &Proto::integer(int field, qint64 value)
{
    protozero::pbf_writer(m_bytes).add_int64(field, value);
    return *this;
}

Proto &Proto::single(int field, float value)
{
    protozero::pbf_writer(m_bytes).add_float(field, value);
    return *this;
}

Proto &Proto::number(int field, double value)
{
    protozero::pbf_writer(m_bytes).add_double(field, value);
    return *this;
}

Proto &Proto::numbers(int field, const QList<double> &values)
{
    protozero::pbf_writer(m_bytes).add_packed_double(field, values.constData(), values.constData() + values.size());
    return *this;
}

QByteArray blockLog(const QByteArray &header, const QByteArrayList &records)
{
    QByteArray file = header;
    for (const QByteArray &record : records) {
        qsizetype done = 0;
        for (bool isFirst = true; isFirst || done < record.size(); isFirst = false) {
            if (const qsizetype left = BlockBytes - file.size() % BlockBytes; left < ChunkHeaderBytes)
                file.append(left, '\0');

            const QByteArray payload = record.mid(done, BlockBytes - file.size() % BlockBytes - ChunkHeaderBytes);
            done += payload.size();
            const bool isLast = done == record.size();
            const char type = isFirst ? (isLast ? '\1' : '\2') : (isLast ? '\4' : '\3');

            const QByteArray checked = type + payload;
            QByteArray start(6, '\0');
            qToLittleEndian(quint32(crc32_z(0, reinterpret_cast<const Bytef *>(checked.constData()), checked.size())),
                            start.data());
            qToLittleEndian(quint16(payload.size()), start.data() + 4);
            file += start + checked;
        }
    }
    return file;
}

QByteArray wandbFile(const QByteArrayList &records)
{
    return blockLog(QByteArray(":W&B\xe1\xbe") + '\0', records);
}

QByteArray swanLabFile(int version, const QByteArrayList &records)
{
    return blockLog(QByteArray(":SWL\xd6\xe1") + char(version), records);
}

QByteArray wandbRun(const QByteArray &id, const QByteArray &name, const JsonItems &config)
{
    return Proto().message(17, Proto().bytes(1, id).message(4, itemsOf(config)).bytes(8, name)).data();
}

QByteArray wandbRow(qint64 step, const JsonItems &items, int delay)
{
    const JsonItems own = {{"_timestamp", QByteArray::number(FirstTimestamp + step + delay)}, {"_runtime", "1.5"}};
    return Proto().message(2, itemsOf(items + own).message(2, Proto().integer(1, step))).data();
}

QByteArrayList wandbLosses(int first, int last, int delay)
{
    QByteArrayList rows;
    for (int step = first; step <= last; ++step)
        rows += wandbRow(step, {{"loss", QByteArray::number(100 - step)}}, delay);
    return rows;
}

QByteArray wandbDefinition(const QByteArray &name, const QByteArray &axis)
{
    return Proto().message(12, Proto().bytes(name.endsWith('*') ? 2 : 1, name).bytes(4, axis)).data();
}

QByteArray wandbOutput(const QByteArray &text, bool isError)
{
    return Proto().message(13, Proto().integer(1, isError ? 0 : 1).bytes(3, text)).data();
}

QByteArray wandbExit(int status)
{
    return Proto().message(18, Proto().integer(1, status)).data();
}

QByteArray summaryEvent(qint64 step, const Proto &value)
{
    return eventRecord(
        Proto().number(1, double(FirstTimestamp + step)).integer(2, step).message(5, Proto().message(1, value)).data());
}

QByteArray imageEvent(const QByteArray &tag, qint64 step, const QByteArray &image)
{
    return summaryEvent(step, Proto().bytes(1, tag).message(4, Proto().bytes(4, image)));
}

QByteArray histogramEvent(const QByteArray &tag, qint64 step, double lowest, double highest, const QList<double> &edges,
                          const QList<double> &counts)
{
    const Proto histogram = Proto().number(1, lowest).number(2, highest).numbers(6, edges).numbers(7, counts);
    return summaryEvent(step, Proto().bytes(1, tag).message(5, histogram));
}

QByteArray tensorEvent(const QByteArray &tag, qint64 step, const QByteArray &plugin, const Proto &tensor)
{
    Proto value = Proto().bytes(1, tag).message(8, tensor);
    if (!plugin.isEmpty())
        value.message(9, Proto().message(1, Proto().bytes(1, plugin)));
    return summaryEvent(step, value);
}

} // namespace trainscope::test
