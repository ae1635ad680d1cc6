#pragma once

#include "core/away/CopyProof.h"
#include "core/notify/Event.h"
#include "core/workspace/SwitchOffCheck.h"

#include <QDeadlineTimer>

namespace trainscope {

class Outbox;

/// The user's order to switch one host off, once.
struct SwitchOffOrder
{
    QString hostId;
    bool takesEveryCheckpoint = true; ///< Or else each run's best and latest, and those that were chosen.
    std::chrono::seconds grace{600};
    QString seal;  ///< By sealOf(), when it was given.
    QString start; ///< By shutdown::readStart().

    /// It changes with the host's address and its shutdown command.
    static QString sealOf(const Machine &machine);

    bool operator==(const SwitchOffOrder &) const = default;
};

/// Carries out such an order. Whatever is in doubt ends it, and leaves the machine on. Main thread.
class AutoSwitchOff : public QObject
{
    Q_OBJECT

public:
    enum class Stage {
        Waiting, ///< For the host, or for a job to end.
        Fetching,
        Announcing, ///< Until the notice has been delivered.
        Grace,
        Proving,
        LastLook,
        Ended,
    };

    /// A doubt must last for `patience`, since the findings lag behind the host.
    AutoSwitchOff(Workspace &workspace, Machine &machine, const Outbox &outbox, SwitchOffOrder order,
                  std::chrono::milliseconds patience);

    const SwitchOffOrder &order() const { return m_order; }
    Stage stage() const { return m_stage; }
    /// What it is doing, for people.
    QString status() const;
    /// The notice of the coming shutdown, while that holds.
    const QString &noticeId() const { return m_noticeId; }

    /// Call it about twice a second.
    void advance();

signals:
    void announced(const trainscope::Event &event);
    /// All is proven. The receiver spends the order, and runs the command.
    void cleared();
    void gaveUp(const QString &reason);

private:
    using Findings = QList<SwitchOffCheck::Finding>;

    void enter(Stage stage);
    void wait(const QString &reason);
    void giveUp(const QString &reason);
    QString whatGoesOn() const;
    bool isTransferring() const;
    /// Those that stand in the way. Empty while they are not all known.
    std::optional<Findings> objections();
    void judge(const Findings &objections);
    bool fetch(const Findings &objections);
    void announce();
    void awaitDelivery();
    void prove();
    void conclude();

    Workspace &m_workspace;
    Machine &m_machine;
    const Outbox &m_outbox;
    SwitchOffOrder m_order;
    std::chrono::milliseconds m_patience;

    Stage m_stage = Stage::Waiting;
    QString m_waitsFor;
    QString m_noticeId;
    int m_rounds = 0;
    QDeadlineTimer m_deadline; ///< Of the stage.
    QDeadlineTimer m_nextLook{0};
    std::optional<QDeadlineTimer> m_doubt;
    std::unique_ptr<SwitchOffCheck> m_check;
    QStringList m_requested; ///< So that what cannot be fetched is asked for only once.
    QList<CopyRequest> m_trusted;
    std::unique_ptr<CopyProof> m_proof;
};

} // namespace trainscope
