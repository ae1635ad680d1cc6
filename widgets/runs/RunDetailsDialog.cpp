#include "widgets/runs/RunDetailsDialog.h"

#include "core/runs/Run.h"
#include "widgets/theme/Theme.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>

namespace trainscope {

RunDetailsDialog::RunDetailsDialog(const QList<Run *> &runs, QWidget *parent)
    : QDialog(parent)
    , m_runs(runs.begin(), runs.end())
    , m_sharedTags(runs.front()->spec().tags)
    , m_nameAtFirst(runs.front()->spec().name)
    , m_name(new QLineEdit(runs.front()->spec().name))
    , m_tags(new QLineEdit)
    , m_group(new QLineEdit)
    , m_notes(new QPlainTextEdit)
    , m_sharedGroup(runs.front()->spec().group)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(runs.size() == 1 ? tr("Run Details") : tr("Details of %1 Runs").arg(runs.size()));
    for (const Run *run : runs) {
        m_sharedTags.removeIf([run](const QString &tag) { return !run->spec().tags.contains(tag); });
        m_sharedGroup = run->spec().group == m_sharedGroup ? m_sharedGroup : QString();
    }
    m_tags->setText(m_sharedTags.join(", "));
    m_tags->setPlaceholderText(tr("Separated by commas"));
    m_group->setText(m_sharedGroup);
    m_group->setPlaceholderText(tr("Runs of one group are drawn as their mean"));
    m_notes->setPlainText(runs.front()->spec().notes);
    m_notes->setTabChangesFocus(true);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);

    auto *form = new QFormLayout(this);
    form->setSpacing(theme::space::Small);
    for (const auto &[name, field] : std::initializer_list<std::pair<QString, QWidget *>>{
             {tr("Name"), m_name}, {tr("Tags"), m_tags}, {tr("Group"), m_group}, {tr("Notes"), m_notes}}) {
        field->setAccessibleName(name);
        form->addRow(name, field);
    }
    form->setRowVisible(m_name, runs.size() == 1);
    form->setRowVisible(m_notes, runs.size() == 1);
    form->addRow(buttons);
    resize(480, runs.size() == 1 ? 320 : 0);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, &RunDetailsDialog::apply);
}

void RunDetailsDialog::apply()
{
    static const QRegularExpression comma(QStringLiteral("\\s*[,，]\\s*"));
    const QStringList tags = m_tags->text().trimmed().split(comma, Qt::SkipEmptyParts);
    const auto change = [&](RunSpec &spec) {
        spec.tags.removeIf([this](const QString &tag) { return m_sharedTags.contains(tag); });
        spec.tags += tags;
        spec.tags.removeDuplicates();
        if (m_group->text().trimmed() != m_sharedGroup)
            spec.group = m_group->text().trimmed();
        if (m_runs.size() > 1)
            return;
        spec.notes = m_notes->toPlainText().trimmed();
        if (const QString name = m_name->text().trimmed(); !name.isEmpty() && name != m_nameAtFirst)
            spec.rename(name);
    };
    for (Run *run : std::as_const(m_runs)) {
        if (run)
            run->edit(change);
    }
}

} // namespace trainscope
