#include "widgets/away/ChannelsDialog.h"

#include "core/away/Watchman.h"
#include "widgets/common/Banner.h"
#include "widgets/common/Controls.h"
#include "widgets/common/TextTable.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace trainscope {

using namespace theme::space;

namespace {

TextTable::Cell stateOf(const Channel &channel)
{
    if (channel.problem)
        return {channel.problem->cause, theme::colors().danger, {}, channel.problem->text()};
    if (!channel.waiting.isEmpty())
        return {ChannelsDialog::tr("Sending…")};
    if (channel.deliveredAt == 0)
        return {ChannelsDialog::tr("Nothing was sent yet"), theme::colors().muted};
    const QString time = QDateTime::fromSecsSinceEpoch(channel.deliveredAt).toString("yyyy-MM-dd hh:mm");
    return {ChannelsDialog::tr("Delivered at %1").arg(time), theme::colors().good};
}

} // namespace

ChannelsDialog::ChannelsDialog(Watchman &watchman, QWidget *parent)
    : QDialog(parent)
    , m_outbox(watchman.outbox())
    , m_channels(new TextTable(tr("Channels"), {tr("Channel"), tr("Last message")}, 1))
    , m_remove(new QPushButton(tr("Remove")))
    , m_service(makeComboBox(tr("Service")))
    , m_address(new QLineEdit)
    , m_secret(new QLineEdit)
    , m_add(makePrimaryButton(tr("Add")))
    , m_test(new QPushButton(tr("Send a test")))
    , m_outcome(new Banner)
{
    setWindowTitle(tr("Phone and Chat Alerts"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(720, 500);
    for (const ChatService &service : ChatService::all())
        m_service->addItem(service.name);
    m_address->setAccessibleName(tr("Webhook address"));
    m_secret->setAccessibleName(tr("Secret"));
    m_secret->setEchoMode(QLineEdit::Password);

    auto *form = new QFormLayout;
    form->addRow(tr("Webhook address"), m_address);
    form->addRow(tr("Service"), m_service);
    form->addRow(tr("Secret"), m_secret);

    auto *close = new QDialogButtonBox(QDialogButtonBox::Close);
    QBoxLayout *buttons = makeRow(Small);
    buttons->addWidget(m_add);
    buttons->addWidget(m_test);
    buttons->addWidget(m_remove);
    buttons->addStretch();
    buttons->addWidget(close);

    QBoxLayout *column = makeColumn(Medium, this, {Large, Large, Large, Large});
    column->addWidget(makeWrappingLabel(tr("Add a bot to a chat, and paste its address here. It is kept in the "
                                           "system's keychain. Alerts are sent while "
                                           "this window or \"trainscope watch\" runs."),
                                        "muted"));
    column->addWidget(m_channels, 1);
    column->addLayout(form);
    column->addWidget(m_outcome);
    column->addLayout(buttons);
    m_add->setDefault(true);
    m_address->setFocus();

    connect(m_address, &QLineEdit::textChanged, this, [this](const QString &address) {
        // Only the user can tell a server of their own from a plain webhook.
        const Result<Webhook> hook = Webhook::parse(address);
        const ChatService &known = hook ? *hook->service : ChatService::of(address);
        if (!known.body.isEmpty() || (hook && !m_isServiceChosen))
            m_service->setCurrentText(known.name);
        showChannels();
    });
    connect(m_service, &QComboBox::activated, this, [this] { m_isServiceChosen = true; });
    connect(m_service, &QComboBox::currentIndexChanged, this, &ChannelsDialog::showService);
    connect(m_channels, &QTreeWidget::itemSelectionChanged, this, &ChannelsDialog::showChannels, Qt::QueuedConnection);
    connect(m_add, &QPushButton::clicked, this, &ChannelsDialog::add);
    connect(m_test, &QPushButton::clicked, this, &ChannelsDialog::test);
    connect(m_remove, &QPushButton::clicked, this, [this] {
        m_outcome->setContent({});
        m_outbox.remove(m_channels->selectedKeys().value(0));
    });
    connect(close, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&m_outbox, &Outbox::changed, this, &ChannelsDialog::showChannels);
    showService();
    showChannels();
    if (const std::optional<Error> problem = watchman.problem()) {
        m_outcome->setContent({{Banner::Level::Trouble, *problem}});
        m_address->setEnabled(false);
    }
}

void ChannelsDialog::showChannels()
{
    QList<TextTable::Entry> entries;
    for (const Channel &channel : m_outbox.activeChannels())
        entries += {channel.id, {{channel.label}, stateOf(channel)}};
    m_channels->setEntries(entries);
    const bool hasAddress = !m_address->text().trimmed().isEmpty();
    m_add->setEnabled(hasAddress);
    m_test->setEnabled(hasAddress || !entries.isEmpty());
    m_remove->setEnabled(!m_channels->selectedKeys().isEmpty());
}

void ChannelsDialog::showService()
{
    const ChatService &service = ChatService::all().at(m_service->currentIndex());
    m_address->setPlaceholderText(service.example);
    m_secret->setEnabled(service.signature || service.takesToken());
    m_secret->setPlaceholderText(service.signature      ? tr("The signing secret, if the bot has one")
                                 : service.takesToken() ? tr("An access token, if the server wants one")
                                                        : tr("This service has none"));
}

Result<Webhook> ChannelsDialog::typedHook() const
{
    const QString written = Webhook::parse(m_address->text()).value_or(Webhook()).secret;
    const QString secret = m_secret->isEnabled() && !m_secret->text().isEmpty() ? m_secret->text() : written;
    return Webhook::of(m_address->text().section(u'#', 0, 0), &ChatService::all().at(m_service->currentIndex()),
                       secret);
}

void ChannelsDialog::add()
{
    const Result<Webhook> hook = typedHook();
    if (!hook)
        return showOutcome({}, fail(hook.error()));
    m_outbox.add(*hook, {this, std::bind_front(&ChannelsDialog::showOutcome, this, tr("It was added."))});
    m_address->clear();
    m_secret->clear();
    m_isServiceChosen = false;
}

/// Of what is typed, or else of the selected channel, or else of the newest.
void ChannelsDialog::test()
{
    const Reply<void> reply(this, std::bind_front(&ChannelsDialog::showOutcome, this,
                                                  tr("The service took the test. Look for it on your phone.")));
    m_outcome->setContent({{Banner::Level::Notice, {tr("Sending…")}}});
    if (m_address->text().trimmed().isEmpty())
        return m_outbox.test(m_channels->selectedKeys().value(0, m_outbox.activeChannels().back().id), reply);
    if (const Result<Webhook> hook = typedHook())
        m_outbox.test(*hook, reply);
    else
        reply.send(fail(hook.error()));
}

void ChannelsDialog::showOutcome(const QString &success, const Result<> &outcome)
{
    if (outcome)
        m_outcome->setContent({{Banner::Level::Success, {success}}});
    else
        m_outcome->setContent({{Banner::Level::Failure, outcome.error()}});
}

} // namespace trainscope
