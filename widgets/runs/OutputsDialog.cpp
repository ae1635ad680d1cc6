#include "widgets/runs/OutputsDialog.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr int NameRole = Qt::UserRole;

} // namespace

OutputsDialog::OutputsDialog(Run &run, QWidget *parent)
    : QDialog(parent)
    , m_run(run)
    , m_list(new QTreeWidget)
    , m_path(new QLineEdit)
    , m_hint(makeWrappingLabel(tr("The ticked outputs are read, and merged into one timeline."), "muted"))
    , m_duplicates(new QCheckBox(tr("Also chart series that repeat another output's")))
{
    setWindowTitle(tr("Outputs"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(760, 380);

    m_list->setAccessibleName(tr("Outputs"));
    m_list->setHeaderLabels({tr("Output"), tr("Gives")});
    m_list->setRootIsDecorated(false);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    for (const QString &name : run.spec().files) {
        const bool isRead = !run.spec().droppedFiles.contains(name);
        addRow(name, isRead, isRead ? remarkOn(name) : tr("not read"));
    }
    for (const QString &name : run.undecidedFiles())
        addRow(name, false, tr("may be another job's"));

    m_path->setAccessibleName(tr("Path of another output"));
    m_path->setPlaceholderText(tr("Path of another output"));
    m_duplicates->setChecked(run.spec().showsDuplicates);
    auto *add = new QPushButton(tr("Add"));
    add->setAutoDefault(false);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    QBoxLayout *adding = makeRow(Small);
    adding->addWidget(m_path, 1);
    adding->addWidget(add);

    QBoxLayout *column = makeColumn(Medium, this, {Large, Large, Large, Large});
    column->addWidget(m_hint);
    column->addWidget(m_list, 1);
    column->addLayout(adding);
    column->addWidget(m_duplicates);
    column->addWidget(buttons);

    connect(&run, &QObject::destroyed, this, &QDialog::reject);
    connect(add, &QPushButton::clicked, this, &OutputsDialog::addTypedFile);
    connect(buttons, &QDialogButtonBox::accepted, this, &OutputsDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void OutputsDialog::addRow(const QString &name, bool isRead, const QString &remark)
{
    auto *row = new QTreeWidgetItem(m_list, {printable(m_run.source().labelOf(name)), remark});
    row->setData(0, NameRole, name);
    row->setCheckState(0, isRead ? Qt::Checked : Qt::Unchecked);
    row->setToolTip(0, plainToolTip(name.isEmpty() ? m_run.spec().path : name));
    row->setForeground(1, theme::colors().muted);
}

QString OutputsDialog::remarkOn(const QString &name) const
{
    const auto output = std::ranges::find(m_run.ingest().outputs(), name, &RunOutput::name);
    if (output == m_run.ingest().outputs().end())
        return {};
    int leading = 0;
    int repeated = 0;
    for (const Series *series : m_run.metrics().seriesWithDuplicates()) {
        const auto isFromIt = [&](const Piece &piece) {
            return piece.output == (*output)->decoded().get() && !piece.isTip;
        };
        if (!series->info().isDerived() && std::ranges::any_of(series->pieces(), isFromIt))
            ++(series->info().duplicate ? repeated : leading);
    }
    return joinNonEmpty({leading > 0 ? tr("%1 series").arg(leading) : QString(),
                         repeated > 0 ? tr("%1 repeated").arg(repeated) : QString(),
                         formatBytes((*output)->mirroredBytes() - (*output)->skippedBytes())},
                        QStringLiteral(" · "));
}

void OutputsDialog::addTypedFile()
{
    const QString typed = QDir::fromNativeSeparators(m_path->text().trimmed());
    const Source &source = m_run.source();
    const QString home = source.isFolder()                  ? source.mainPath()
                         : source.workingFolder().isEmpty() ? parentPath(source.mainPath())
                                                            : source.workingFolder();
    const QString path = isAbsolutePath(typed) || typed.startsWith(u'~') ? typed : joinPath(home, typed);
    if (typed.isEmpty())
        return;

    // The listing gives the whole path, which is an output's name.
    m_run.host().list(parentPath(path),
                      {this, [this, path](const Result<Listing> &folder) {
                           if (!folder)
                               return complain(folder.error().text());
                           const auto file = std::ranges::find(folder->entries, baseName(path), &FileInfo::name);
                           if (file == folder->entries.end() || file->type != FileInfo::Type::File)
                               return complain(
                                   tr("%1 is not a file. Name a log, a metrics table or an event file.").arg(path));

                           const QString name = joinPath(folder->path, file->name);
                           m_path->clear();
                           for (int i = 0; i < m_list->topLevelItemCount(); ++i) {
                               QTreeWidgetItem *row = m_list->topLevelItem(i);
                               if (m_run.source().pathOf(row->data(0, NameRole).toString()) == name)
                                   return row->setCheckState(0, Qt::Checked);
                           }
                           addRow(name, true, formatBytes(file->size));
                       }});
}

void OutputsDialog::complain(const QString &text)
{
    m_hint->setText(text);
    setLook(m_hint, "danger");
}

void OutputsDialog::accept()
{
    // Enter in the path's field adds that file.
    if (!m_path->text().trimmed().isEmpty())
        return addTypedFile();

    m_run.edit([this](RunSpec &spec) {
        spec.showsDuplicates = m_duplicates->isChecked();
        for (int i = 0; i < m_list->topLevelItemCount(); ++i) {
            const QTreeWidgetItem *row = m_list->topLevelItem(i);
            const QString name = row->data(0, NameRole).toString();
            if (!spec.files.contains(name))
                spec.files += name;
            spec.droppedFiles.removeAll(name);
            if (row->checkState(0) != Qt::Checked)
                spec.droppedFiles += name;
        }
    });
    QDialog::accept();
}

} // namespace trainscope
