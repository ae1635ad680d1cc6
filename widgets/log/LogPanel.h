#pragma once

#include "core/runs/Run.h"

#include <QFrame>

#include <atomic>

class QComboBox;
class QLabel;
class QLineEdit;
class QToolButton;

namespace trainscope {

class LogView;

/// The selected run's log, with search, and a choice of file where the run has several.
class LogPanel : public QFrame
{
    Q_OBJECT

public:
    explicit LogPanel(QWidget *parent = nullptr);
    ~LogPanel() override;

    void setRun(Run *run);
    void refresh();
    /// `line` counts from 1; 0 is for a point that comes from no line.
    void showLine(int file, qint64 line);
    void focusSearch();

    LogView &view() const { return *m_view; }

private:
    enum class Direction { FromHere, Next, Previous };

    void showFiles();
    void showProblem(bool backward);
    void search(Direction direction);
    void cancelSearch();

    QPointer<Run> m_run;
    QComboBox *m_files;
    QLabel *m_status;
    QToolButton *m_problems;
    QLineEdit *m_search;
    LogView *m_view;
    bool m_fileChosen = false;
    std::shared_ptr<std::atomic<bool>> m_cancelled;
};

} // namespace trainscope
