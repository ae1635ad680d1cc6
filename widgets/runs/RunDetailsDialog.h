#pragma once

#include <QDialog>
#include <QList>
#include <QPointer>
#include <QString>
#include <QStringList>
#include <QWidget>

class QLineEdit;
class QPlainTextEdit;

namespace trainscope {

class Run;

/// Edits the name, tags, group and notes of a run, or the tags and group that several runs share. It deletes itself.
class RunDetailsDialog : public QDialog
{
    Q_OBJECT

public:
    RunDetailsDialog(const QList<Run *> &runs, QWidget *parent);

private:
    void apply();

    QList<QPointer<Run>> m_runs;
    QStringList m_sharedTags;
    QString m_nameAtFirst;
    QLineEdit *m_name;
    QLineEdit *m_tags;
    QLineEdit *m_group;
    QPlainTextEdit *m_notes;
    QString m_sharedGroup;
};

} // namespace trainscope
