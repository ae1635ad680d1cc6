#include "core/transfers/TransferFile.h"

#include "core/base/Yaml.h"

namespace trainscope::transferFile {

namespace {

/// In the order of Transfer::State. One that is running is saved as queued.
const QStringList StateIds = {"queued", "queued", "paused", "failed", "blocked", "done"};
constexpr qsizetype MostNames = 100;

Fingerprint readFingerprint(const YAML::Node &node)
{
    return node ? Fingerprint{yaml::optional<qint64>(node, "bytes"), yaml::optional<qint64>(node, "modified")}
                : Fingerprint();
}

YAML::Node writeFingerprint(const Fingerprint &print)
{
    YAML::Node node;
    node["bytes"] = print.bytes;
    node["modified"] = print.modified;
    return node;
}

Receipt readReceipt(const YAML::Node &node)
{
    Receipt receipt{yaml::optional(node, "hashed", false), yaml::optional(node, "files", 0),
                    yaml::optional(node, "identical", 0),  readFingerprint(node["source"]),
                    yaml::strings(node, "targets"),        readFingerprint(node["copy"]),
                    yaml::strings(node, "left_out"),       yaml::strings(node, "conflicts")};
    receipt.isOfObjects = yaml::optional(node, "objects", false);
    for (const YAML::Node &pair : yaml::list(node, "renamed"))
        receipt.renamed.insert(yaml::required<QString>(pair, "from"), yaml::required<QString>(pair, "to"));
    return receipt;
}

YAML::Node writeReceipt(const Receipt &receipt)
{
    YAML::Node node;
    node["hashed"] = receipt.isHashed;
    yaml::setUnless(node, "objects", receipt.isOfObjects);
    node["files"] = receipt.files;
    yaml::setUnless(node, "identical", receipt.identical);
    node["source"] = writeFingerprint(receipt.source);
    yaml::setStrings(node, "targets", receipt.targets);
    node["copy"] = writeFingerprint(receipt.copy);
    yaml::setStrings(node, "left_out", receipt.leftOut.mid(0, MostNames));
    yaml::setStrings(node, "conflicts", receipt.conflicts.mid(0, MostNames));
    for (const auto &[from, to] : receipt.renamed.asKeyValueRange()) {
        YAML::Node pair;
        pair["from"] = from;
        pair["to"] = to;
        node["renamed"].push_back(pair);
    }
    return node;
}

Transfer::Record readRecord(const YAML::Node &node)
{
    Transfer::Record record{yaml::required<QString>(node, "host"), yaml::optional<QString>(node, "title")};
    record.request = {.isUpload = yaml::optional(node, "upload", false),
                      .sources = yaml::strings(node, "sources"),
                      .destination = yaml::required<QString>(node, "destination"),
                      .asTar = yaml::optional(node, "tar", false),
                      .replaces = yaml::optional(node, "replace", false),
                      .isOneSet = yaml::optional(node, "one_set", false)};
    const qsizetype state = StateIds.indexOf(yaml::required<QString>(node, "state"));
    if (state < 0 || record.request.sources.isEmpty())
        yaml::reject(node, Tr::tr("a transfer has no source, or an unknown state"));
    record.state = Transfer::State(state);
    if (node["cause"])
        record.error = Error{yaml::optional<QString>(node, "cause"), yaml::optional<QString>(node, "remedy")};
    if (node["receipt"])
        record.receipt = readReceipt(node["receipt"]);
    record.total = yaml::optional<qint64>(node, "total");
    record.done = yaml::optional<qint64>(node, "done");
    record.isListed = yaml::optional(node, "listed", true);
    return record;
}

YAML::Node writeRecord(const Transfer::Record &record)
{
    YAML::Node node;
    node["host"] = record.hostId;
    node["title"] = record.title;
    yaml::setUnless(node, "upload", record.request.isUpload);
    yaml::setStrings(node, "sources", record.request.sources);
    node["destination"] = record.request.destination;
    yaml::setUnless(node, "tar", record.request.asTar);
    yaml::setUnless(node, "replace", record.request.replaces);
    yaml::setUnless(node, "one_set", record.request.isOneSet);
    node["state"] = StateIds[int(record.state)];
    if (record.state == Transfer::State::Failed && record.error) {
        node["cause"] = record.error->cause;
        node["remedy"] = record.error->remedy;
    }
    if (!record.receipt.targets.isEmpty())
        node["receipt"] = writeReceipt(record.receipt);
    node["total"] = record.total;
    node["done"] = record.done;
    yaml::setUnless(node, "listed", record.isListed, true);
    return node;
}

} // namespace

Result<QList<Transfer::Record>> load(const QString &path)
{
    return yaml::read(path, FormatVersion, [](const YAML::Node &root) {
        QList<Transfer::Record> records;
        for (const YAML::Node &node : yaml::list(root, "transfers"))
            records += readRecord(node);
        return records;
    });
}

Result<> save(const QString &path, const QList<Transfer::Record> &records)
{
    YAML::Node root = yaml::document(FormatVersion);
    for (const Transfer::Record &record : records)
        root["transfers"].push_back(writeRecord(record));
    return yaml::write(path, root);
}

} // namespace trainscope::transferFile
