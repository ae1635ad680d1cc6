#include "core/checkpoints/WeightsCheck.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QtEndian>

namespace trainscope::weightsCheck {

namespace {

constexpr qint64 SampleBytes = 4096;
constexpr qint64 MaxHeaderBytes = 4 << 20;
constexpr qint64 LengthBytes = 8;

/// A safetensors file is a length, that much JSON, and the tensors at the offsets that it gives.
double tensorBytes(const QByteArray &header)
{
    double end = 0;
    const QJsonObject tensors = QJsonDocument::fromJson(header).object();
    for (const auto &tensor : tensors)
        end = std::max(end, tensor.toObject().value("data_offsets").toArray().at(1).toDouble());
    return end;
}

} // namespace

bool appliesTo(const FileInfo &file)
{
    static const QRegularExpression ending(R"(\.(pth?|tar|ckpt|bin|keras|safetensors)\z)");
    return file.size > LengthBytes && file.name.contains(ending);
}

void isCutShort(Host &host, const QString &path, qint64 size, Reply<bool> reply)
{
    const auto judge = [&host, path, reply](ByteRange range, std::function<bool(const QByteArray &)> verdict) {
        host.read(path, range, {reply.context(), [reply, verdict](const Result<QByteArray> &bytes) {
                                    reply.send(bytes.map(verdict));
                                }});
    };
    host.read(path, {0, LengthBytes + 1},
              {reply.context(), [=](const Result<QByteArray> &head) {
                   if (!head)
                       return reply.send(fail(head.error()));
                   const qint64 length = head->size() > LengthBytes && head->back() == '{'
                                             ? qFromLittleEndian<qint64>(head->constData())
                                             : 0;
                   if (head->startsWith("PK\3\4"))
                       judge({std::max<qint64>(size - SampleBytes, 0), SampleBytes},
                             [](const QByteArray &tail) { return !tail.contains("PK\5\6"); });
                   else if (length > 0 && length <= MaxHeaderBytes)
                       judge({LengthBytes, length}, [=](const QByteArray &header) {
                           return double(size - LengthBytes - length) < tensorBytes(header);
                       });
                   else
                       reply.send(false);
               }});
}

} // namespace trainscope::weightsCheck
