#pragma once

#include "core/workspace/SwitchOffCheck.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Banner.h"
#include "widgets/common/Throttle.h"

#include <QHideEvent>
#include <QWidget>

class QLineEdit;
class QPushButton;

namespace trainscope {

class TextTable;
class Watchman;

/// Says whether a host can be switched off without loss, and runs the user's own command for that, now or later.
class SwitchOffTab : public QFrame
{
    Q_OBJECT

public:
    SwitchOffTab(Workspace &workspace, Watchman &watchman, QWidget *parent = nullptr);

    void refresh(Machine &machine);

protected:
    void hideEvent(QHideEvent *event) override;

private:
    static Banner::Content verdictOf(SwitchOffCheck::Level level);
    void takePrice(const QString &text);
    void showArming();
    void confirmShutdown();
    /// Of the rows with those keys, or of all without any.
    QList<std::function<void()>> downloadsOf(const QStringList &keys) const;
    void shutDown(Machine &machine, const QString &command);

    Workspace &m_workspace;
    Watchman &m_watchman;
    QPointer<Machine> m_machine;
    std::unique_ptr<SwitchOffCheck> m_check;
    QList<SwitchOffCheck::Finding> m_findings;
    Banner *m_verdict;
    TextTable *m_table;
    QPushButton *m_download;
    Banner *m_outcome;
    QLineEdit *m_command;
    QPushButton *m_run;
    QLineEdit *m_price;
    QLabel *m_priceHint;
    QPushButton *m_arm;
    Banner *m_armed;
    Throttle m_refresh;
};

} // namespace trainscope
