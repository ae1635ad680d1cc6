#pragma once

#include "core/runs/RunConfig.h"

#include <QList>
#include <QString>

namespace trainscope {

class Run;

/// One spelling for values that mean the same, such as "1e-3" and "0.001", or "None" and "null".
QString comparableValue(const QString &value);

/// How one setting varies over some runs. Runs without any settings have no say.
struct SettingSpread
{
    QString name;
    int values = 0;        ///< Distinct ones.
    int missing = 0;       ///< Runs that lack it.
    bool isVaried = false; ///< It has several values, and is no path or name that differs anyway.

    bool isSeed() const { return name.contains("seed", Qt::CaseInsensitive); }
    bool differs() const { return values > 1 || missing > 0; }
};

/// Every setting of the runs. The varied ones come first, and those that are the same in all come last.
QList<SettingSpread> settingSpreads(const QList<Run *> &runs);
QList<SettingSpread> settingSpreads(const std::vector<const Settings *> &runs);

} // namespace trainscope
