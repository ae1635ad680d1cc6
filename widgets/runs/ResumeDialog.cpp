#include "widgets/runs/ResumeDialog.h"

#include "core/checkpoints/Resume.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QWidget>

namespace trainscope {

using namespace theme::space;

void showResume(const Run &run, QWidget *parent)
{
    const RunCheckpoints &checkpoints = Workspace::checkpointsOf(run);
    const Checkpoint *checkpoint = lastGoodCheckpoint(checkpoints);
    const std::optional<Resume> resume = checkpoint ? Resume::from(*checkpoint, checkpoints) : std::nullopt;
    const QString text = resume ? resume->command : checkpoint ? checkpoint->path() : QString();

    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("How to Resume"));
    dialog->setMinimumWidth(620);
    auto *command = new QPlainTextEdit(text);
    command->setAccessibleName(Tr::tr("Resume command"));
    command->setFont(theme::monospaceFont());
    command->setReadOnly(true);
    command->setFixedHeight(6 * command->fontMetrics().lineSpacing());
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton *copy = buttons->addButton(Tr::tr("Copy"), QDialogButtonBox::AcceptRole);
    copy->setEnabled(!text.isEmpty());

    QBoxLayout *column = makeColumn(Medium, dialog, {Large, Large, Large, Large});
    column->addWidget(makeWrappingLabel(
        resume ? Tr::tr("This looks like a run of %1. To carry on from %2, run this yourself:")
                     .arg(resume->framework, checkpoint->name)
        : checkpoint
            ? Tr::tr("Trainscope does not know this framework's flag for resuming. This is the last good checkpoint:")
            : Tr::tr("No checkpoint to resume from has been found. The Checkpoints tab can look in another folder.")));
    column->addWidget(command);
    command->setVisible(!text.isEmpty());
    if (resume)
        column->addWidget(makeWrappingLabel(resume->restores, "muted"));
    column->addWidget(buttons);

    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(copy, &QPushButton::clicked, dialog, [dialog, text] {
        QApplication::clipboard()->setText(text);
        dialog->accept();
    });
    dialog->open();
}

} // namespace trainscope
