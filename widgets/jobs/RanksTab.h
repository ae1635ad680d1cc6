#pragma once

#include "core/runs/Run.h"

#include <QFrame>
#include <QWidget>

class QComboBox;
class QLabel;

namespace trainscope {

class TextTable;

/// A row for each rank of the selected run, and the choice of which ranks the charts show.
class RanksTab : public QFrame
{
    Q_OBJECT

public:
    explicit RanksTab(QWidget *parent = nullptr);

    void refresh(Run &run);

signals:
    void lineRequested(trainscope::Run *run, int file, qint64 line);

private:
    void openLog(int row);

    QPointer<Run> m_run;
    QLabel *m_summary;
    QComboBox *m_view;
    TextTable *m_table;
};

} // namespace trainscope
