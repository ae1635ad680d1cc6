#include "core/transfers/TransferText.h"

#include "core/base/Files.h"
#include "core/base/Units.h"

namespace trainscope {

QString describeProgress(const Transfer &transfer)
{
    const Transfer::Record &record = transfer.record();
    QStringList parts;
    if (record.total > 0)
        parts += Tr::tr("%1 of %2").arg(formatBytes(record.done), formatBytes(record.total));
    if (transfer.isChecking()) {
        parts += Tr::tr("checking");
    } else if (transfer.state() == Transfer::State::Running) {
        if (const std::optional<double> speed = transfer.bytesPerSecond())
            parts += Tr::tr("%1/s").arg(formatBytes(qint64(*speed)));
        if (const std::optional<std::chrono::seconds> left = transfer.timeLeft())
            parts += Tr::tr("%1 left").arg(formatDuration(*left));
    }
    return parts.join(QStringLiteral(" · "));
}

QString describeProof(const Receipt &receipt)
{
    if (receipt.isOfObjects)
        return receipt.isHashed ? Tr::tr("verified by MD5")
                                : Tr::tr("the size and the version were checked, but not the content");
    return receipt.isHashed ? Tr::tr("verified by SHA-256") : Tr::tr("only the size was checked");
}

QString describeReceipt(const Receipt &receipt)
{
    QStringList parts = {receipt.files == 1 ? Tr::tr("1 file") : Tr::tr("%1 files").arg(formatCount(receipt.files)),
                         formatBytes(receipt.source.bytes), describeProof(receipt)};
    if (receipt.identical > 0)
        parts += Tr::tr("%1 already there").arg(formatCount(receipt.identical));
    return parts.join(QStringLiteral(" · "));
}

QString describeRemarks(const Receipt &receipt)
{
    constexpr qsizetype MostNames = 10;
    QStringList changes;
    for (const QString &path : receipt.renamed.keys().mid(0, MostNames))
        changes += baseName(path) + QStringLiteral(" → ") + baseName(receipt.renamed[path]);
    QStringList parts;
    if (!receipt.leftOut.isEmpty())
        parts += Tr::tr("left out: %1").arg(receipt.leftOut.mid(0, MostNames).join(", "));
    if (!changes.isEmpty())
        parts += Tr::tr("%1 renamed: %2").arg(formatCount(receipt.renamed.size()), changes.join(", "));
    return parts.join(QStringLiteral(" · "));
}

} // namespace trainscope
