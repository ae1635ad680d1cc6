#include "core/away/AwayFile.h"

#include "core/base/Yaml.h"

#include <QFile>
#include <QJsonDocument>

namespace trainscope {

namespace {

ToldOfRun readRun(const YAML::Node &node)
{
    ToldOfRun told{.conditions = yaml::strings(node, "told"), .since = yaml::optional<qint64>(node, "since")};
    for (const auto &entry : node["points"])
        told.points.insert(entry.first.as<QString>(), entry.second.as<qint64>());
    return told;
}

YAML::Node writeRun(const QString &id, const ToldOfRun &told)
{
    YAML::Node node;
    node["id"] = id;
    yaml::setStrings(node, "told", told.conditions);
    yaml::setUnless(node, "since", told.since);
    for (const auto &[series, count] : told.points.asKeyValueRange())
        node["points"][series.toStdString()] = qint64(count);
    return node;
}

Channel readChannel(const YAML::Node &node)
{
    Channel channel{.id = yaml::required<QString>(node, "id"),
                    .label = yaml::optional<QString>(node, "label"),
                    .isGiven = yaml::optional(node, "given", false),
                    .isGone = yaml::optional(node, "gone", false),
                    .failures = std::max(yaml::optional(node, "failures", 0), 0),
                    .notBefore = yaml::optional<qint64>(node, "not_before"),
                    .deliveredAt = yaml::optional<qint64>(node, "delivered")};
    if (node["cause"])
        channel.problem = Error{yaml::optional<QString>(node, "cause"), yaml::optional<QString>(node, "remedy")};
    for (const QString &json : yaml::strings(node, "waiting"))
        channel.waiting += Event::fromJson(QJsonDocument::fromJson(json.toUtf8()).object());
    return channel;
}

YAML::Node writeChannel(const Channel &channel)
{
    YAML::Node node;
    node["id"] = channel.id;
    node["label"] = channel.label;
    yaml::setUnless(node, "given", channel.isGiven);
    yaml::setUnless(node, "gone", channel.isGone);
    yaml::setUnless(node, "failures", channel.failures);
    yaml::setUnless(node, "not_before", channel.notBefore);
    yaml::setUnless(node, "delivered", channel.deliveredAt);
    if (channel.problem) {
        node["cause"] = channel.problem->cause;
        node["remedy"] = channel.problem->remedy;
    }
    for (const Event &event : channel.waiting)
        node["waiting"].push_back(QJsonDocument(event.toJson()).toJson(QJsonDocument::Compact).toStdString());
    return node;
}

SwitchOffOrder readOrder(const YAML::Node &node)
{
    return {yaml::required<QString>(node, "host"), yaml::required<bool>(node, "every_checkpoint"),
            std::chrono::seconds(yaml::required<int>(node, "grace")), yaml::required<QString>(node, "seal"),
            yaml::required<QString>(node, "start")};
}

YAML::Node writeOrder(const SwitchOffOrder &order)
{
    YAML::Node node;
    node["host"] = order.hostId;
    node["every_checkpoint"] = order.takesEveryCheckpoint;
    node["grace"] = qint64(order.grace.count());
    node["seal"] = order.seal;
    node["start"] = order.start;
    return node;
}

} // namespace

Result<AwayFile> AwayFile::load(const QString &path)
{
    if (!QFile::exists(path))
        return AwayFile();
    return yaml::read(path, FormatVersion, [](const YAML::Node &root) {
        AwayFile file{.hostConditions = yaml::strings(root, "hosts")};
        for (const YAML::Node &node : yaml::list(root, "runs"))
            file.runs.insert(yaml::required<QString>(node, "id"), readRun(node));
        for (const YAML::Node &node : yaml::list(root, "channels"))
            file.channels += readChannel(node);
        for (const YAML::Node &node : yaml::list(root, "switch_off"))
            file.orders += readOrder(node);
        return file;
    });
}

Result<> AwayFile::save(const QString &path) const
{
    YAML::Node root = yaml::document(FormatVersion);
    for (const auto &[id, told] : runs.asKeyValueRange())
        root["runs"].push_back(writeRun(id, told));
    yaml::setStrings(root, "hosts", hostConditions);
    for (const Channel &channel : channels) {
        // Without its address, one that has nothing to send is of no use to a later start.
        if (!channel.isGiven || !channel.waiting.isEmpty())
            root["channels"].push_back(writeChannel(channel));
    }
    for (const SwitchOffOrder &order : orders)
        root["switch_off"].push_back(writeOrder(order));
    return yaml::write(path, root);
}

} // namespace trainscope
