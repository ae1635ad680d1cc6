#pragma once

#include "core/away/AutoSwitchOff.h"
#include "core/away/RunAlerts.h"
#include "core/notify/Outbox.h"

namespace trainscope {

/// The content of away.yaml, which stays on this computer. What has been told and what waits to be sent are in one
/// file, so that no crash comes between the two.
struct AwayFile
{
    static constexpr int FormatVersion = 1;

    RunAlerts::Memory runs;
    QStringList hostConditions;
    QList<Channel> channels;
    QList<SwitchOffOrder> orders;

    /// A file that does not exist is empty.
    static Result<AwayFile> load(const QString &path);
    Result<> save(const QString &path) const;

    bool operator==(const AwayFile &) const = default;
};

} // namespace trainscope
