#include "widgets/connection/ConnectionDialog.h"

#include "core/workspace/Machine.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QUrl>

namespace trainscope {

using namespace theme::space;

ConnectionDialog::ConnectionDialog(const SshTarget &target, const LoginRecord &record,
                                   const std::optional<Error> &error, QWidget *parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(error ? tr("Why can't I connect?") : tr("Connection Details"));

    auto *steps = new QPlainTextEdit(record.steps.join(u'\n'));
    steps->setReadOnly(true);
    steps->setFont(theme::monospaceFont());
    steps->setAccessibleName(tr("Steps of the login"));
    steps->setPlaceholderText(tr("No login has been tried yet."));
    steps->moveCursor(QTextCursor::End);

    auto *client = new QComboBox;
    client->setAccessibleName(tr("Connect with"));
    client->addItems({tr("Whichever suits the host"), tr("The built-in client"), tr("My own ssh")});
    client->setCurrentIndex(int(target.client));
    client->setEnabled(target.launcher.isEmpty());

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton *copy = buttons->addButton(tr("Copy"), QDialogButtonBox::ActionRole);
    setLook(buttons->addButton(tr("Connect again"), QDialogButtonBox::AcceptRole), "primary");

    QBoxLayout *footer = makeRow(Small);
    footer->addWidget(makeLabel(client->accessibleName()));
    footer->addWidget(client);
    footer->addWidget(buttons, 1);

    QBoxLayout *column = makeColumn(Medium, this, {Large, Large, Large, Large});
    column->addWidget(makeHeading(windowTitle(), 1.25));
    column->addWidget(makeWrappingLabel(error ? error->text() : record.client));
    column->addWidget(steps, 1);
    column->addLayout(footer);
    resize(820, 480);

    connect(copy, &QPushButton::clicked, this, [steps] { QApplication::clipboard()->setText(steps->toPlainText()); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, client] {
        accept();
        emit reconnectRequested(SshTarget::Client(client->currentIndex()));
    });
}

void ConnectionDialog::openFor(Machine &machine, QWidget *parent)
{
    auto *dialog =
        new ConnectionDialog(machine.spec().target, machine.login()->record(), machine.host().status().error, parent);
    connect(dialog, &ConnectionDialog::reconnectRequested, &machine, [&machine](SshTarget::Client client) {
        SshTarget target = machine.spec().target;
        target.client = client;
        machine.setConnected(false);
        machine.setTarget(target);
        machine.setConnected(true);
    });
    dialog->open();
}

Banner::Content connectingBanner(const QString &name, const HostStatus &status)
{
    static const QRegularExpression address(R"(https://[^\s"'<>]*[^\s"'<>.,)])");
    Banner::Content content{Banner::Level::Notice,
                            {ConnectionDialog::tr("Connecting to %1…").arg(name), status.notice}};
    if (const QUrl url(address.match(status.notice).captured(), QUrl::StrictMode); !url.host().isEmpty()) {
        content.actionText = ConnectionDialog::tr("Open %1").arg(url.host(QUrl::FullyEncoded));
        content.action = [url] { QDesktopServices::openUrl(url); };
    }
    return content;
}

} // namespace trainscope
