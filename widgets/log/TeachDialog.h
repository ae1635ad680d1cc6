#pragma once

#include "core/formats/Rules.h"
#include "core/logs/LogText.h"
#include "widgets/common/Throttle.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace trainscope {

class Banner;
class Sparkline;
class Workspace;

/// Names a number in a log, shows what that would plot, and saves it as a rule for all runs. It deletes itself.
class TeachDialog : public QDialog
{
    Q_OBJECT

public:
    struct Example
    {
        QString line;
        qsizetype column = 0; ///< Where the number starts.
        LogText log;
        qint64 lineNumber = 0;
    };

    TeachDialog(Workspace &workspace, Example example, QWidget *parent);

    void accept() override;

private:
    /// What the number is, beside the roles.
    enum Kind { ByName = -1, Step = -2, Epoch = -3, Nothing = -4 };

    void fillChoices();
    QLabel *makeExampleLabel() const;
    Result<Rule> rule() const;
    void preview();

    Workspace &m_workspace;
    Example m_example;
    QLineEdit *m_name;
    QComboBox *m_kind;
    QComboBox *m_phase;
    QLineEdit *m_pattern;
    Sparkline *m_curve;
    QLabel *m_summary;
    Banner *m_banner;
    int m_previews = 0;
    Throttle m_preview;
};

} // namespace trainscope
