#include "core/workspace/Locations.h"

#include <QStandardPaths>

namespace trainscope::locations {

namespace {

QString inside(QStandardPaths::StandardLocation location, const char *name)
{
    return QStandardPaths::writableLocation(location) + "/trainscope/" + QLatin1StringView(name);
}

} // namespace

QString workspaceFile()
{
    return inside(QStandardPaths::GenericConfigLocation, "workspace.yaml");
}

QString rulesFile()
{
    return inside(QStandardPaths::GenericConfigLocation, "rules.yaml");
}

QString downloadsFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::DownloadLocation) + "/Trainscope";
}

QString logFile()
{
    return inside(QStandardPaths::GenericDataLocation, "trainscope.log");
}

QString watchFolder(const QString &name)
{
    return inside(QStandardPaths::GenericDataLocation, "watch/") + name;
}

QString mirrorsFolder()
{
    return inside(QStandardPaths::GenericDataLocation, "mirrors");
}

} // namespace trainscope::locations
