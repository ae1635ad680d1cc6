#pragma once

#include <QString>
#include <QStringList>

#include <functional>

class QObject;
class QWidget;

/// Small dialogs. None blocks: the handler is called on acceptance, and only while `context` lives.
namespace trainscope::questions {

void confirm(QWidget *parent, QObject *context, const QString &question, const QString &detail, const QString &verb,
             std::function<void()> handler);

void askText(QWidget *parent, QObject *context, const QString &title, const QString &label, const QString &text,
             std::function<void(const QString &)> handler);

void askChoice(QWidget *parent, QObject *context, const QString &title, const QString &label,
               const QStringList &choices, std::function<void(const QString &)> handler);

void askNumber(QWidget *parent, QObject *context, const QString &title, const QString &label, int number,
               std::function<void(int)> handler);

void askFolder(QWidget *parent, QObject *context, const QString &title, const QString &start,
               std::function<void(const QString &)> handler);

void askFiles(QWidget *parent, QObject *context, const QString &title,
              std::function<void(const QStringList &)> handler);

/// Asks where to save a file. `kinds` are filters such as "PNG image (*.png)"; the chosen one's ending is added to a
/// name that has none.
void askSavePath(QWidget *parent, QObject *context, const QString &title, const QString &name, const QStringList &kinds,
                 std::function<void(const QString &)> handler);

} // namespace trainscope::questions
