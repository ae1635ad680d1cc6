#include "widgets/common/Questions.h"

#include "core/base/Files.h"
#include "widgets/common/Controls.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QWidget>

namespace trainscope::questions {

namespace {

void open(QDialog *dialog, QObject *context)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(context, &QObject::destroyed, dialog, &QDialog::close);
    dialog->open();
}

QInputDialog *makeInput(QWidget *parent, const QString &title, const QString &label)
{
    auto *dialog = new QInputDialog(parent);
    dialog->setWindowTitle(title);
    dialog->setLabelText(plainToolTip(label));
    dialog->resize(460, 0);
    return dialog;
}

} // namespace

void confirm(QWidget *parent, QObject *context, const QString &question, const QString &detail, const QString &verb,
             std::function<void()> handler)
{
    auto *box = new QMessageBox(parent);
    box->setWindowTitle(verb);
    box->setTextFormat(Qt::PlainText);
    box->setText(question + "\n\n" + detail);
    QObject::connect(box->addButton(verb, QMessageBox::AcceptRole), &QPushButton::clicked, context, std::move(handler),
                     Qt::QueuedConnection);
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    open(box, context);
}

void askText(QWidget *parent, QObject *context, const QString &title, const QString &label, const QString &text,
             std::function<void(const QString &)> handler)
{
    QInputDialog *dialog = makeInput(parent, title, label);
    dialog->setTextValue(text);
    QObject::connect(dialog, &QInputDialog::textValueSelected, context, std::move(handler));
    open(dialog, context);
}

void askChoice(QWidget *parent, QObject *context, const QString &title, const QString &label,
               const QStringList &choices, std::function<void(const QString &)> handler)
{
    QInputDialog *dialog = makeInput(parent, title, label);
    dialog->setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog->setComboBoxItems(choices);
    dialog->resize(460, 380);
    QObject::connect(dialog, &QInputDialog::textValueSelected, context, std::move(handler));
    open(dialog, context);
}

void askNumber(QWidget *parent, QObject *context, const QString &title, const QString &label, int number,
               std::function<void(int)> handler)
{
    QInputDialog *dialog = makeInput(parent, title, label);
    dialog->setIntRange(0, 100'000'000);
    dialog->setIntValue(number);
    QObject::connect(dialog, &QInputDialog::intValueSelected, context, std::move(handler));
    open(dialog, context);
}

void askFolder(QWidget *parent, QObject *context, const QString &title, const QString &start,
               std::function<void(const QString &)> handler)
{
    QString existing = start;
    while (!QFileInfo::exists(existing) && parentPath(existing) != existing)
        existing = parentPath(existing);
    auto *dialog = new QFileDialog(parent, title, existing);
    dialog->setFileMode(QFileDialog::Directory);
    QObject::connect(dialog, &QFileDialog::fileSelected, context, std::move(handler));
    open(dialog, context);
}

void askFiles(QWidget *parent, QObject *context, const QString &title, std::function<void(const QStringList &)> handler)
{
    auto *dialog = new QFileDialog(parent, title);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QFileDialog::filesSelected, context, std::move(handler));
    open(dialog, context);
}

void askSavePath(QWidget *parent, QObject *context, const QString &title, const QString &name, const QStringList &kinds,
                 std::function<void(const QString &)> handler)
{
    auto *dialog = new QFileDialog(parent, title);
    const auto chooseEnding = [dialog](const QString &kind) {
        dialog->setDefaultSuffix(kind.section(u'.', -1).remove(u')'));
    };
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(kinds);
    dialog->selectFile(name);
    chooseEnding(kinds.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, chooseEnding);
    QObject::connect(dialog, &QFileDialog::fileSelected, context, std::move(handler));
    open(dialog, context);
}

} // namespace trainscope::questions
