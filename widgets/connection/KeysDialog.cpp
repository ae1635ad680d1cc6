#include "widgets/connection/KeysDialog.h"

#include "core/base/SecretStore.h"
#include "core/cloud/CloudHost.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Banner.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace trainscope {

using namespace theme::space;
using Kind = CloudPlace::Kind;

namespace {

QLineEdit *addField(QFormLayout &form, const QString &name, const QString &hint = {})
{
    auto *field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(hint);
    form.addRow(name, field);
    return field;
}

} // namespace

KeysDialog::KeysDialog(Workspace &workspace, const std::optional<CloudPlace> &place, QWidget *parent)
    : QDialog(parent)
    , m_workspace(workspace)
    , m_form(new QFormLayout)
    , m_kind(makeComboBox(tr("Service")))
    , m_banner(new Banner)
{
    setWindowTitle(tr("ModelArts or Object Storage"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_kind->addItems({tr("S3, MinIO and the like"), tr("Huawei OBS"), tr("ModelArts training jobs")});
    m_form->addRow(tr("Service"), m_kind);
    m_bucket = addField(*m_form, tr("Bucket"));
    m_region = addField(*m_form, tr("Region"));
    m_accessKey = addField(*m_form, tr("Access key (AK)"));
    m_secretKey = addField(*m_form, tr("Secret key (SK)"));
    m_token = addField(*m_form, tr("Security token"), tr("Only for temporary keys"));
    m_project = addField(*m_form, tr("Project id"), tr("Looked up if you leave it empty"));
    m_endpoint = addField(*m_form, tr("Endpoint"), tr("Only if it is not the region's usual one"));
    m_secretKey->setEchoMode(QLineEdit::Password);
    m_token->setEchoMode(QLineEdit::Password);
    m_secretKey->setMinimumWidth(380);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    setLook(buttons->addButton(tr("Connect"), QDialogButtonBox::AcceptRole), "primary");

    QBoxLayout *column = makeColumn(Medium, this, {Large, Large, Large, Large});
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addLayout(m_form);
    column->addWidget(
        makeWrappingLabel(tr("The keys are kept in the system's keychain, and go only to this service."), "muted"));
    column->addWidget(m_banner);
    column->addWidget(buttons);

    m_kind->setCurrentIndex(int(place ? place->kind : Kind::ModelArts));
    if (place) {
        const Machine *known = workspace.machineAt(*place);
        const CloudKeys keys = known ? known->cloud()->keys() : CloudKeys::ofEnvironment(*place);
        m_bucket->setText(place->name);
        m_region->setText(place->isBucket() ? keys.region : place->name);
        m_endpoint->setText(keys.endpoint);
        m_project->setText(keys.projectId);
        m_kind->setEnabled(false);
        m_bucket->setReadOnly(true);
        m_region->setReadOnly(!place->isBucket());
    }
    showKind();
    (place && !m_region->text().isEmpty() ? m_accessKey : m_region)->setFocus();

    connect(m_kind, &QComboBox::currentIndexChanged, this, &KeysDialog::showKind);
    connect(buttons, &QDialogButtonBox::accepted, this, &KeysDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &KeysDialog::reject);
    // Queued, because a machine that failed is removed, and it is the one that signals.
    connect(&workspace, &Workspace::machineChanged, this, &KeysDialog::followConnection, Qt::QueuedConnection);
}

Kind KeysDialog::kind() const
{
    return Kind(m_kind->currentIndex());
}

void KeysDialog::showKind()
{
    m_form->setRowVisible(m_bucket, kind() != Kind::ModelArts);
    m_form->setRowVisible(m_project, kind() == Kind::ModelArts);
    m_region->setPlaceholderText(QLatin1StringView(kind() == Kind::S3 ? "us-east-1" : "cn-north-4"));
}

CloudKeys KeysDialog::typedKeys() const
{
    const auto text = [](const QLineEdit *field) { return field->text().trimmed(); };
    return {text(m_accessKey),        text(m_secretKey), text(m_token),
            text(m_region).toLower(), text(m_endpoint),  kind() == Kind::ModelArts ? text(m_project) : QString()};
}

void KeysDialog::accept()
{
    dropAttempt();
    m_tried = typedKeys();
    const QString name = kind() == Kind::ModelArts ? m_tried.region : m_bucket->text().trimmed();
    const Result<CloudPlace> place = CloudPlace::of(CloudPlace::isOne(name) ? name : CloudPlace{kind(), name}.text());
    if (!place || m_tried.isEmpty()) {
        m_banner->setContent({{Banner::Level::Failure, place ? Error{tr("Both keys are needed.")} : place.error()}});
        return;
    }
    m_isNew = !m_workspace.machineAt(*place);
    m_connecting = &m_workspace.addMachine(*place);
    m_connecting->setKeys(m_tried);
    m_banner->setContent({{Banner::Level::Notice, {tr("Connecting to %1…").arg(place->text())}}});
}

void KeysDialog::reject()
{
    dropAttempt();
    QDialog::reject();
}

void KeysDialog::dropAttempt()
{
    if (m_connecting && m_isNew)
        m_workspace.removeMachine(*m_connecting);
    m_connecting = nullptr;
}

void KeysDialog::followConnection()
{
    const HostStatus status = m_connecting ? m_connecting->host().status() : HostStatus();
    if (status.error) {
        m_banner->setContent({{Banner::Level::Failure, *status.error}});
        dropAttempt();
    }
    if (status.state != HostStatus::State::Live)
        return;

    Machine *machine = m_connecting;
    m_connecting = nullptr;
    const auto warn = [workspace = &m_workspace](const Result<> &written) {
        if (!written)
            emit workspace->noticed(written.error().cause + u' ' + tr("The keys are kept until Trainscope closes."));
    };
    if (SecretStore *secrets = m_workspace.secrets())
        secrets->write(CloudHost::keychainKeyOf(*machine->spec().cloud), m_tried.toJson(), {&m_workspace, warn});
    emit connected(machine);
    QDialog::accept();
}

} // namespace trainscope
