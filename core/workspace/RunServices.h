#pragma once

#include "core/checkpoints/CheckpointFetcher.h"
#include "core/runs/RunMedia.h"
#include "core/workspace/Machine.h"

namespace trainscope {

/// What the workspace keeps going beside a run: its media, its checkpoints, their downloads and, for a scheduler's job,
/// the way to the pod or node that it runs on.  The run must outlive it.
class RunServices : public QObject
{
    Q_OBJECT

public:
    struct Options
    {
        probe::ToolOptions tools;
        QString downloadsFolder;
        std::chrono::milliseconds checkpointSettling;
        std::function<Machine *(const CloudPlace &)> findStorage; ///< It may yield null.
    };

    RunServices(Run &run, Machine &machine, TransferQueue &transfers, const Options &options);

    /// The machine that has the run's devices, which for a scheduler's job is never the one that it is watched through.
    Machine &site() const { return m_site ? *m_site : m_machine; }
    RunCheckpoints &checkpoints();
    CheckpointFetcher &fetcher();
    RunMedia &media();

    /// A pod is entered only while its run is in view, or has something to download.
    void setInView(bool inView);
    void setDeviceInterval(std::chrono::milliseconds interval);

signals:
    void changed();

private:
    Machine &filesMachine() const { return m_site && m_site->host().transfersFiles() ? *m_site : m_machine; }
    void updateSite();
    bool fetches() const;
    void startFetching();

    Run &m_run;
    Machine &m_machine;
    TransferQueue &m_transfers;
    std::unique_ptr<Machine> m_site;
    QString m_downloadsFolder;
    std::chrono::milliseconds m_settling;
    std::function<Machine *(const CloudPlace &)> m_findStorage;
    /// These are made when first needed, which for most of a year's runs is never.
    std::unique_ptr<RunCheckpoints> m_checkpoints;
    std::unique_ptr<CheckpointFetcher> m_fetcher;
    std::unique_ptr<RunMedia> m_media;
    bool m_isInView = false;
    std::chrono::milliseconds m_deviceInterval{0};
};

} // namespace trainscope
