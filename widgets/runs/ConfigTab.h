#pragma once

#include "core/runs/RunConfig.h"

#include <QFrame>
#include <QWidget>

class QLabel;
class QStandardItemModel;
class QTreeView;

namespace trainscope {

class Run;

/// The selected run's tags and notes, and its settings with where each comes from.
class ConfigTab : public QFrame
{
    Q_OBJECT

public:
    explicit ConfigTab(QWidget *parent = nullptr);

    void refresh(const Run &run);

signals:
    void editRequested();

private:
    QStandardItemModel *m_model;
    QLabel *m_remarks;
    QTreeView *m_table;
    QLabel *m_empty;
    Settings m_shown;
};

} // namespace trainscope
