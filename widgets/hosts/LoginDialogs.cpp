#include "widgets/hosts/LoginDialogs.h"

#include "core/base/SecretStore.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

namespace trainscope {

using namespace theme::space;

namespace {

const QString StoredKey = QStringLiteral("in_keychain");

/// A question that goes away when nobody waits for its answer any more.
QDialog *openDialog(QWidget *window, QObject *asker, const QString &title, const QList<QWidget *> &content,
                    const QString &verb, bool acceptIsDefault)
{
    auto *dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setMinimumWidth(500);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *accept = buttons->addButton(verb, QDialogButtonBox::AcceptRole);
    QPushButton *usual = acceptIsDefault ? accept : buttons->button(QDialogButtonBox::Cancel);
    setLook(usual, "primary");

    QBoxLayout *column = makeColumn(Medium, dialog, {Large, Large, Large, Large});
    column->addWidget(makeHeading(title, 1.25));
    for (QWidget *widget : content)
        column->addWidget(widget);
    column->addWidget(buttons);
    usual->setDefault(true);
    usual->setFocus();

    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(asker, &QObject::destroyed, dialog, &QObject::deleteLater);
    dialog->open();
    return dialog;
}

} // namespace

LoginDialogs::LoginDialogs(SecretStore &store)
    : m_store(store)
{}

void LoginDialogs::attach(Workspace &workspace, QWidget *window)
{
    m_workspace = &workspace;
    m_window = window;
}

void LoginDialogs::confirmHostKey(const HostKeyQuestion &question, Reply<void> reply)
{
    const QString explanation =
        question.changed
            ? tr("%1 shows another key than the one on record. That is normal after a ModelArts notebook or a rented "
                 "machine restarts, but it is also what an attack looks like. No password or key has been sent.")
            : tr("This is the first connection to %1. If you can, compare its fingerprint with the one that the "
                 "provider shows.");
    QLabel *fingerprint = makeLabel(question.keyType + u'\n' + question.fingerprint);
    fingerprint->setFont(theme::monospaceFont());
    fingerprint->setTextInteractionFlags(Qt::TextSelectableByMouse);

    QDialog *dialog = openDialog(
        m_window, reply.context(), question.changed ? tr("The host key has changed") : tr("Trust this host?"),
        {makeWrappingLabel(explanation.arg(question.server)), fingerprint},
        question.changed ? tr("Trust the New Key") : tr("Trust and Connect"), !question.changed);
    connect(dialog, &QDialog::finished, this, [question, reply](int result) {
        const QString cause =
            question.changed ? tr("The host key of %1 has changed.") : tr("The host key of %1 was not trusted.");
        reply.send(result == QDialog::Accepted
                       ? Result<>()
                       : fail(cause.arg(question.server), tr("Connect again to look at its fingerprint."),
                              Error::Kind::Cancelled));
    });
}

void LoginDialogs::askSecret(const SecretQuestion &question, Reply<QString> reply)
{
    if (!question.isReusable() || !isStored(question.subject)) {
        showSecretDialog(question, reply);
        return;
    }
    m_store.read(question.subject, {reply.context(), [this, question, reply](const Result<QString> &secret) {
                                        if (secret)
                                            reply.send(secret);
                                        else
                                            showSecretDialog(question, reply);
                                    }});
}

void LoginDialogs::showSecretDialog(const SecretQuestion &question, Reply<QString> reply)
{
    using Kind = SecretQuestion::Kind;
    const QString title = question.kind == Kind::Password     ? tr("Password")
                          : question.kind == Kind::Passphrase ? tr("Passphrase")
                                                              : tr("The server asks");
    const QString label = question.kind == Kind::Challenge ? question.subject + u'\n' + question.prompt
                          : question.again ? tr("That did not unlock %1. Try again.").arg(question.subject)
                                           : tr("For %1").arg(question.subject);
    auto *field = new QLineEdit;
    field->setAccessibleName(title);
    field->setEchoMode(question.echo ? QLineEdit::Normal : QLineEdit::Password);
    auto *remember = new QCheckBox(tr("Remember in the system's keychain"));

    QDialog *dialog =
        openDialog(m_window, reply.context(), title, {makeWrappingLabel(label), field, remember}, tr("Log In"), true);
    remember->setVisible(question.isReusable());
    field->setFocus();
    connect(dialog, &QDialog::finished, this, [=, this](int result) {
        if (result != QDialog::Accepted) {
            reply.send(
                fail(tr("The login was cancelled."), tr("Connect again when you are ready."), Error::Kind::Cancelled));
            return;
        }
        if (remember->isChecked())
            m_toStore.insert(question.subject, field->text());
        reply.send(field->text());
    });
}

void LoginDialogs::secretJudged(const SecretQuestion &question, bool accepted)
{
    const QString &subject = question.subject;
    if (!question.isReusable())
        return;
    if (!accepted && isStored(subject)) {
        m_store.remove(subject);
        setStored(subject, false);
    }
    if (accepted && m_toStore.contains(subject)) {
        m_store.write(subject, m_toStore[subject], {this, [this, subject](const Result<> &written) {
                                                        setStored(subject, written.has_value());
                                                        if (!written)
                                                            warn(written.error());
                                                    }});
    }
    m_toStore.remove(subject);
}

bool LoginDialogs::isStored(const QString &subject) const
{
    return m_workspace && m_workspace->view().list(StoredKey).contains(subject);
}

void LoginDialogs::setStored(const QString &subject, bool stored)
{
    if (!m_workspace)
        return;
    QStringList subjects = m_workspace->view().list(StoredKey);
    subjects.removeAll(subject);
    if (stored)
        subjects += subject;
    m_workspace->view().setList(StoredKey, subjects);
}

} // namespace trainscope
