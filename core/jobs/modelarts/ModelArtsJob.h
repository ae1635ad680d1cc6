#pragma once

#include "core/base/Reply.h"
#include "core/jobs/FoundJob.h"

#include <QJsonObject>

namespace trainscope {

class ModelArtsHost;

/// A training job, as the API of ModelArts describes it.
struct ModelArtsJob
{
    static constexpr qsizetype MaxListed = 200;

    QString id;
    QString name;
    JobState state;
    QStringList tasks;
    QString command; ///< With its parameters as options, and without secrets.
    QString output;  ///< An obs:// address, or empty.
    QString flavor;
    qint64 began = 0;
    QStringList restarts; ///< Why each earlier start ended.

    static ModelArtsJob of(const QJsonObject &json);
    /// The newest first.
    static void list(ModelArtsHost &host, const Reply<QList<FoundJob>> &reply);
};

} // namespace trainscope
