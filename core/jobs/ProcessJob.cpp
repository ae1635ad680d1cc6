#include "core/jobs/ProcessJob.h"

namespace trainscope {

using namespace std::chrono_literals;

ProcessStat ProcessStat::parse(const QString &text)
{
    // The name before these, in parentheses, can hold anything.
    const QStringList fields = text.mid(text.lastIndexOf(u')') + 2).split(u' ');
    return {text.section(u' ', 0, 0).toLongLong(), fields.value(1).toLongLong(), fields.value(19),
            fields.value(0) == "Z"};
}

ProcessJob::ProcessJob(const Context &context)
    : Job(context)
{
    if (state().hasEnded() || !memory().contains("pid")) {
        report(state());
        return;
    }
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &ProcessJob::look);
    m_timer.start(0);
}

void ProcessJob::look()
{
    const qint64 pid = memory()["pid"].toLongLong();
    host().read(QStringLiteral("/proc/%1/stat").arg(pid), {0, 1000},
                {this, [this, pid](const Result<QByteArray> &bytes) {
                     const ProcessStat stat = ProcessStat::parse(QString::fromLatin1(bytes.value_or(QByteArray())));
                     if (!bytes && bytes.error().kind != Error::Kind::NotFound)
                         report({});
                     else if (stat.isZombie || stat.started != memory()["started"])
                         report({JobState::Stage::Gone, tr("Process %1 is gone.").arg(pid)});
                     else
                         report({JobState::Stage::Running});
                     if (!state().hasEnded())
                         m_timer.start(2s);
                 }});
}

} // namespace trainscope
