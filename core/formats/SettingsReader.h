#pragma once

#include <QList>
#include <QString>

namespace trainscope {

struct Setting
{
    static constexpr qsizetype MaxLength = 300;

    QString name;
    QString value;

    bool operator==(const Setting &) const = default;
};

/// The settings on a line of a configuration dump or a command line, with their values as printed.
QList<Setting> readSettings(const QString &line);

/// The flags of a command, and its overrides in Hydra's style: "--lr 0.1 model.depth=50".
QList<Setting> readCommandLine(const QString &command);

} // namespace trainscope
