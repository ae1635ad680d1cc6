#include "core/formats/ConfigFile.h"

#include "core/base/Encoding.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/base/Yaml.h"
#include "core/series/BatchWriter.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <QStringConverter>

#include <optional>

namespace trainscope {

namespace {

constexpr int MaxDepth = 16;
constexpr int MaxNodes = 200'000;

class ConfigFlattener
{
public:
    void add(const QString &name, const YAML::Node &node, int depth)
    {
        // Aliases can make a small file endless.
        m_visited += node.size() + 1;
        if (depth > MaxDepth || m_visited > MaxNodes || settings.size() > BatchWriter::MaxSettings)
            yaml::reject(node, Tr::tr("too many settings, or too deeply nested"));

        const auto within = [&name](const QString &key) { return name.isEmpty() ? key : name + u'.' + key; };
        if (isWrapper(node)) {
            add(name, node["value"], depth + 1);
        } else if (node.IsMap()) {
            for (const auto &entry : node) {
                if (const QString key = textOf(entry.first); !key.startsWith("_wandb"))
                    add(key == "<<" ? name : within(key), entry.second, depth + 1);
            }
        } else if (node.IsSequence() && !std::all_of(node.begin(), node.end(), isPlain)) {
            int index = 0;
            for (const auto &item : node)
                add(within(QString::number(index++)), item, depth + 1);
        } else if (!name.isEmpty()) {
            settings +=
                Setting{printable(name.left(Setting::MaxLength)), printable(textOf(node).left(Setting::MaxLength))};
        }
    }

    QList<Setting> settings;

private:
    static bool isPlain(const YAML::Node &node) { return !node.IsMap() && !node.IsSequence(); }

    /// W&B and SwanLab put each setting under "value".
    static bool isWrapper(const YAML::Node &node)
    {
        return node.IsMap() && node["value"] && node.size() == 1U + (node["desc"] ? 1 : 0) + (node["sort"] ? 1 : 0);
    }

    static QString textOf(const YAML::Node &node)
    {
        const auto plain = [](const YAML::Node &item) {
            return item.IsScalar() ? QString::fromStdString(item.Scalar().substr(0, 4 * Setting::MaxLength))
                                   : QStringLiteral("null");
        };
        if (!node.IsSequence())
            return plain(node);
        QStringList items;
        for (auto item = node.begin(); item != node.end() && items.size() < Setting::MaxLength; ++item)
            items += plain(*item);
        return u'[' + items.join(", ") + u']';
    }

    std::size_t m_visited = 0;
};

} // namespace

Result<QList<Setting>> readConfigFile(const QString &name, const QByteArray &content)
{
    const auto refuse = [&name](const QString &why) {
        return fail(Tr::tr("The settings in %1 were not read: %2.").arg(name, why),
                    Tr::tr("Correct the file if you need them; those in the log are not affected."));
    };
    if (content.size() > MaxConfigBytes)
        return refuse(Tr::tr("it is larger than %1").arg(formatBytes(MaxConfigBytes)));

    QString text = decodeFile(viewOf(content));
    if (name.endsWith(".txt") && !text.trimmed().startsWith(u'{')) {
        static const QRegularExpression continuation(R"(\\\r?\n)");
        QList<Setting> settings;
        for (const QString &line : text.remove(continuation).split(u'\n').mid(0, BatchWriter::MaxSettings))
            settings += readSettings(line.left(BatchWriter::MaxSettings * 8));
        return settings.mid(0, BatchWriter::MaxSettings);
    }

    // JSON is YAML but for its tabs and surrogate pairs. Python's JSON, with its NaN, is only YAML.
    if (const QJsonDocument json = QJsonDocument::fromJson(text.toUtf8()); json.isObject())
        text = QString::fromUtf8(json.toJson(QJsonDocument::Compact));
    try {
        ConfigFlattener flattener;
        flattener.add({}, YAML::Load(text.toStdString()), 0);
        return flattener.settings;
    } catch (const YAML::Exception &exception) {
        return refuse(Tr::tr("%1, at line %2")
                          .arg(QString::fromStdString(exception.msg), QString::number(exception.mark.line + 1)));
    }
}

} // namespace trainscope
