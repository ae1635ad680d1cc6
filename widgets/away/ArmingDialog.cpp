#include "widgets/away/ArmingDialog.h"

#include "core/away/Watchman.h"
#include "core/base/Secrets.h"
#include "core/workspace/Machine.h"
#include "widgets/common/Banner.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace trainscope {

using namespace theme::space;

ArmingDialog::ArmingDialog(Watchman &watchman, Machine &machine, QWidget *parent)
    : QDialog(parent)
    , m_watchman(watchman)
    , m_machine(machine)
    , m_checkpoints(makeComboBox(tr("Checkpoints")))
    , m_grace(new QSpinBox)
    , m_problem(new Banner)
{
    setWindowTitle(tr("Fetch and Switch Off"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_checkpoints->addItems({tr("All of them"), tr("Each run's best and latest, and those that I chose")});
    m_grace->setAccessibleName(tr("Time to cancel"));
    m_grace->setRange(1, 24 * 60);
    m_grace->setValue(int(std::chrono::duration_cast<std::chrono::minutes>(SwitchOffOrder().grace).count()));
    m_grace->setSuffix(tr(" min"));
    QLabel *command = makeWrappingLabel(secrets::masked(machine.spec().shutdownCommand));
    command->setFont(theme::monospaceFont());

    auto *form = new QFormLayout;
    form->addRow(tr("Checkpoints"), m_checkpoints);
    form->addRow(tr("Time to cancel"), m_grace);
    form->addRow(tr("Shutdown command"), command);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    setLook(buttons->addButton(tr("Arm"), QDialogButtonBox::AcceptRole), "primary");

    QBoxLayout *column = makeColumn(Medium, this, {Large, Large, Large, Large});
    column->setSizeConstraint(QLayout::SetMinimumSize);
    column->addStrut(560);
    column->addWidget(makeWrappingLabel(
        tr("When every job on %1 has ended, even by failing, Trainscope downloads the checkpoints and all that the "
           "runs "
           "wrote, and verifies them. It tells you, waits, and runs the command. Any doubt leaves the machine on.")
            .arg(machine.spec().name)));
    column->addLayout(form);
    column->addWidget(makeWrappingLabel(
        tr("This happens once. This computer must stay awake, with this window or \"trainscope watch\" running."),
        "muted"));
    column->addWidget(m_problem);
    column->addWidget(buttons);
    if (watchman.outbox().activeChannels().isEmpty()) {
        m_problem->setContent({{Banner::Level::Notice,
                                {tr("The notice will show only on this computer."),
                                 tr("Settings > Phone and Chat Alerts sends it to your phone too.")}}});
    }

    connect(&machine, &QObject::destroyed, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &ArmingDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ArmingDialog::accept()
{
    const SwitchOffOrder order{.takesEveryCheckpoint = m_checkpoints->currentIndex() == 0,
                               .grace = std::chrono::minutes(m_grace->value())};
    m_watchman.arm(m_machine, order, {this, [this](const Result<> &armed) {
                                          if (armed)
                                              QDialog::accept();
                                          else
                                              m_problem->setContent({{Banner::Level::Failure, armed.error()}});
                                      }});
}

} // namespace trainscope
