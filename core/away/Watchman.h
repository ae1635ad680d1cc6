#pragma once

#include "core/away/AwayFile.h"
#include "core/away/HostAlerts.h"

#include <map>

namespace trainscope {

/// Looks after a workspace, for the window or for `trainscope watch`: it notices events, sends them, and switches hosts
/// off. Only the program that holds the workspace's lock sends or switches off. Main thread.
class Watchman : public QObject
{
    Q_OBJECT

public:
    struct Options
    {
        RunAlerts::History history = RunAlerts::History::Ignored;
        Outbox::Timing delivery;
        HostAlerts::Timing hosts;
        std::chrono::milliseconds doubt{60'000}; ///< How long one must last before a switch-off is given up.
    };

    Watchman(Workspace &workspace, SecretStore &secrets, const Options &options);
    ~Watchman() override;

    Outbox &outbox() { return m_outbox; }
    /// Why it neither sends nor switches off.
    std::optional<Error> problem() const;
    /// The end of every run has been noticed.
    bool hasSeenAllEnd() const;

    /// The order needs no seal and no start yet.
    void arm(Machine &machine, SwitchOffOrder order, const Reply<void> &reply);
    void disarm(const Machine &machine);
    /// Null unless the host is armed.
    const AutoSwitchOff *switchOffOf(const Machine &machine) const;
    /// How its last switch-off ended, since the start.
    std::optional<Event> outcomeOf(const Machine &machine) const;

signals:
    /// Those that were found together.
    void raised(const QList<trainscope::Event> &events);
    /// A switch-off was armed, has ended or has moved on.
    void switchOffChanged();
    /// What has been told could not be saved.
    void saveFailed(const trainscope::Error &error);

private:
    /// An event whose run is being searched for its last checkpoint.
    struct Search
    {
        QString eventId;
        QPointer<Run> run;
        QDeadlineTimer deadline;
    };

    void check();
    void raise(const QList<Event> &events);
    void finishSearches();
    void adopt(Machine &machine, const SwitchOffOrder &order);
    void switchOff(Machine &machine);
    void tellOutcome(const Machine &machine, const QString &title, const QString &text);
    void dropOrder(const QString &hostId);
    AwayFile snapshot() const;
    Result<> save();

    Workspace &m_workspace;
    Options m_options;
    Result<AwayFile> m_saved;
    RunAlerts m_runAlerts;
    HostAlerts m_hostAlerts;
    Outbox m_outbox;
    QList<Search> m_searches;
    std::map<QString, std::unique_ptr<AutoSwitchOff>> m_switchOffs; ///< By host id.
    QHash<QString, Event> m_outcomes;                               ///< By host id.
    std::optional<Error> m_saveProblem;
    QTimer m_clock;
};

} // namespace trainscope
