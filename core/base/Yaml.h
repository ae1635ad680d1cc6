#pragma once

#include "core/base/Files.h"
#include "core/base/Tr.h"

#include <yaml-cpp/yaml.h>

template<>
struct YAML::convert<QString>
{
    static Node encode(const QString &text) { return Node(text.toStdString()); }

    static bool decode(const Node &node, QString &text)
    {
        text = QString::fromStdString(node.IsScalar() ? node.Scalar() : std::string());
        return node.IsScalar() || node.IsNull();
    }
};

namespace trainscope::yaml {

/// Throws. `why` is a phrase without a full stop.
[[noreturn]] void reject(const YAML::Node &node, const QString &why);

/// The value under `key`, or `fallback` where the key is absent. Throws where it has the wrong type.
template<typename T>
T optional(const YAML::Node &map, const char *key, T fallback = {})
{
    const YAML::Node node = map[key];
    return node && !node.IsNull() ? node.as<T>() : fallback;
}

/// The value under `key`. Throws where it is absent or has the wrong type.
template<typename T>
T required(const YAML::Node &map, const char *key)
{
    if (!map[key] || map[key].IsNull())
        reject(map, Tr::tr("\"%1\" is missing").arg(QLatin1StringView(key)));
    return map[key].as<T>();
}

/// The enumerator whose id is under `key`, or the first where the key is absent. Throws for any other text.
template<typename Enum>
Enum choice(const YAML::Node &node, const char *key, const QStringList &ids)
{
    const qsizetype index = ids.indexOf(optional(node, key, ids.front()));
    if (index < 0)
        reject(node, Tr::tr("\"%1\" is none of %2").arg(QLatin1StringView(key), ids.join(", ")));
    return Enum(index);
}

/// The entries of the list under `key`; none where the key is absent. Throws where it is not a list.
std::vector<YAML::Node> list(const YAML::Node &map, const char *key);

QStringList strings(const YAML::Node &map, const char *key);
/// An empty list is left out.
void setStrings(YAML::Node &map, const char *key, const QStringList &texts);

template<typename T>
void setUnless(YAML::Node &map, const char *key, const T &value, const T &usual = {})
{
    if (value != usual)
        map[key] = value;
}

/// Parses a document that carries a `version` no newer than `version`. Throws where it is not YAML.
Result<YAML::Node> loadVersioned(const QString &path, int version);

Error damaged(const QString &path, const YAML::Exception &exception);

/// Reads a stored format with `decode`, which may throw yaml-cpp's exceptions. Those end here.
template<typename Decode>
auto read(const QString &path, int version, Decode decode) -> Result<decltype(decode(YAML::Node()))>
{
    try {
        return loadVersioned(path, version).map(decode);
    } catch (const YAML::Exception &exception) {
        return fail(damaged(path, exception));
    }
}

/// Saves `document` atomically, unless it is too large to be read again.
Result<> write(const QString &path, const YAML::Node &document);
/// The same for one that is emitted piece by piece, since nodes take a hundred times the room of their text.
Result<> write(const QString &path, const YAML::Emitter &document);

/// A new document that starts with its format's version.
YAML::Node document(int version);

} // namespace trainscope::yaml
