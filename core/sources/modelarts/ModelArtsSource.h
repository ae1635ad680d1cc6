#pragma once

#include "core/devices/Reading.h"
#include "core/jobs/modelarts/ModelArtsJob.h"
#include "core/sources/Source.h"

#include <QTimer>

namespace trainscope {

class ModelArtsLog;

/// A training job of ModelArts, with a log for each worker. It is no longer asked about once it has ended and its logs
/// are whole.
class ModelArtsSource : public Source
{
    Q_OBJECT

public:
    ModelArtsSource(const QString &id, const Context &context);

    std::unique_ptr<LogFeed> follow(const QString &output, LogFeed::Start start) override;
    QString title() const override { return m_job.name; }
    QString outputStorage() const override { return m_job.output; }
    std::unique_ptr<Host> makeSiteHost() override;

    /// A device for each worker, with the mean of its accelerators over the last minute.
    void readUtilisation(const Reply<Reading> &reply);

private:
    void look();
    void take(const Result<QJsonObject> &json);
    void readTasks(Reading reading, const Reply<Reading> &reply);

    ModelArtsHost *m_api; ///< Null where the run is only read from its local copy.
    QString m_path;
    ModelArtsJob m_job;
    QMap<QString, QPointer<ModelArtsLog>> m_logs;
    bool m_isLooking = false;
    QTimer m_look;
};

} // namespace trainscope
