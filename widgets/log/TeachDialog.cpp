#include "widgets/log/TeachDialog.h"

#include "core/base/Units.h"
#include "core/formats/Teaching.h"
#include "core/workspace/Workspace.h"
#include "widgets/charts/Sparkline.h"
#include "widgets/common/Banner.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace trainscope {

using namespace std::chrono_literals;
using namespace theme::space;

namespace {

constexpr qsizetype ExampleReach = 60;
constexpr qsizetype MaxSampleLength = 2000;

} // namespace

TeachDialog::TeachDialog(Workspace &workspace, Example example, QWidget *parent)
    : QDialog(parent)
    , m_workspace(workspace)
    , m_example(std::move(example))
    , m_name(new QLineEdit)
    , m_kind(new QComboBox)
    , m_phase(new QComboBox)
    , m_pattern(new QLineEdit)
    , m_curve(new Sparkline)
    , m_summary(new ElidedLabel("muted"))
    , m_banner(new Banner)
    , m_preview([this] { preview(); }, 150ms)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Name This Number"));
    setMinimumWidth(600);

    const RuleSuggestion suggestion = suggestRule(m_example.line, m_example.column);
    m_name->setText(suggestion.name);
    m_name->setAccessibleName(tr("Name"));
    m_name->selectAll();
    m_pattern->setText(suggestion.pattern);
    m_pattern->setAccessibleName(tr("Pattern"));
    m_pattern->setFont(theme::monospaceFont());
    m_pattern->setToolTip(tr("A piece of the line. {value} is this number, {} is any other, and ... is any text."));
    m_curve->setFixedHeight(110);
    fillChoices();

    auto *form = new QFormLayout;
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("&It is"), m_kind);
    form->addRow(tr("P&hase"), m_phase);
    form->addRow(tr("&Pattern"), m_pattern);

    QFrame *previewCard = makeCard();
    QBoxLayout *previewColumn = makeColumn(Tight, previewCard, {Medium, Small, Medium, Small});
    previewColumn->addWidget(m_curve);
    previewColumn->addWidget(m_summary);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *save = buttons->addButton(tr("Save Rule"), QDialogButtonBox::AcceptRole);
    setLook(save, "primary");

    QBoxLayout *column = makeColumn(Medium, this, {Large, Large, Large, Large});
    column->addWidget(makeExampleLabel());
    column->addLayout(form);
    column->addWidget(previewCard);
    column->addWidget(m_banner);
    column->addWidget(buttons);
    save->setDefault(true);
    m_name->setFocus();

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_pattern, &QLineEdit::textChanged, &m_preview, &Throttle::request);
    connect(m_kind, &QComboBox::currentIndexChanged, this, [this] {
        m_name->setEnabled(m_kind->currentData().toInt() >= ByName);
        m_phase->setEnabled(m_name->isEnabled());
    });
    m_preview.request();
}

void TeachDialog::fillChoices()
{
    const std::pair<QString, int> kinds[] = {
        {tr("what its name suggests"), ByName},
        {tr("a loss"), int(Role::Loss)},
        {tr("an accuracy, or another score where higher is better"), int(Role::Accuracy)},
        {tr("a throughput"), int(Role::Throughput)},
        {tr("a learning rate"), int(Role::LearningRate)},
        {tr("the time of one step"), int(Role::StepTime)},
        {tr("memory use"), int(Role::Memory)},
        {tr("a gradient norm"), int(Role::GradNorm)},
        {tr("some other metric"), int(Role::Other)},
        {tr("the step counter"), Step},
        {tr("the epoch counter"), Epoch},
        {tr("not a metric"), Nothing},
    };
    for (const auto &[text, kind] : kinds)
        m_kind->addItem(text, kind);
    m_kind->setMaxVisibleItems(m_kind->count());
    m_kind->setAccessibleName(tr("It is"));
    m_phase->addItem(tr("as its name suggests"));
    m_phase->addItem(tr("training"), phaseId(Phase::Train));
    m_phase->addItem(tr("evaluation"), phaseId(Phase::Eval));
}

QLabel *TeachDialog::makeExampleLabel() const
{
    static const QRegularExpression number(R"(\G[-+.]?[\w.]+(?:(?<=[eE])[-+]\d+)?)");
    const qsizetype start = m_example.column;
    const qsizetype length = number.match(m_example.line, start).capturedLength();
    const QString before = m_example.line.first(start);
    const QString after = m_example.line.mid(start + length);
    QLabel *label = makeWrappingLabel((before.size() > ExampleReach ? u'…' + before.last(ExampleReach) : before)
                                      + QStringLiteral(" ▸") + m_example.line.mid(start, length) + QStringLiteral("◂ ")
                                      + (after.size() > ExampleReach ? after.first(ExampleReach) + u'…' : after));
    label->setFont(theme::monospaceFont());
    return label;
}

Result<Rule> TeachDialog::rule() const
{
    const int kind = m_kind->currentData().toInt();
    const QString name = kind == Step      ? QStringLiteral("step")
                         : kind == Epoch   ? QStringLiteral("epoch")
                         : kind == Nothing ? QString()
                                           : m_name->text().simplified();
    if (kind != Nothing && (name.isEmpty() || name.contains(QRegularExpression(R"([{}:'"])"))))
        return fail(tr("The number needs a name."), tr("Use any text without braces, colons or quotes."));

    Rule made{name.isEmpty() ? tr("not a metric") : name,
              m_pattern->text().replace(ValuePlaceholder, u'{' + name + u'}')};
    if (kind >= ByName) {
        made.role = kind == ByName ? std::nullopt : std::optional(Role(kind));
        made.phase = phaseFromId(m_phase->currentData().toString());
    }
    return CompiledRule::compile({.pattern = m_pattern->text()})
        .and_then([&](const CompiledRule &compiled) -> Result<Rule> {
            const std::optional<double> value = valueIn(compiled, m_example.line);
            if (!value)
                return fail(tr("The pattern does not fit this line."), m_pattern->toolTip());
            if (kind >= ByName && m_example.line.size() <= MaxSampleLength)
                made.samples += {m_example.line, {}, {{name, *value}}};
            return made;
        });
}

void TeachDialog::preview()
{
    const auto show = [this, request = ++m_previews](const Result<QList<double>> &values) {
        if (request != m_previews)
            return;
        m_curve->setValues(values.value_or(QList<double>()));
        m_summary->setText(
            !values ? values.error().text()
            : values->isEmpty()
                ? tr("The pattern fits no line.")
                : tr("Matches here: %1 (first %2, last %3). Saving applies it to every run.")
                      .arg(formatCount(values->size()), formatValue(values->front()), formatValue(values->back())));
    };
    const auto work = [pattern = m_pattern->text(), log = m_example.log, line = m_example.lineNumber] {
        return CompiledRule::compile({.pattern = pattern}).map([&](const CompiledRule &compiled) {
            return previewRule(compiled, log, line);
        });
    };
    runInBackground(work, Reply<QList<double>>(this, show));
}

void TeachDialog::accept()
{
    // The newest rule comes first, so that it overrides what was taught about the same number before.
    const Result<> saved = rule().and_then([this](const Rule &made) {
        QList<Rule> rules = m_workspace.rules();
        rules.removeIf([&made](const Rule &old) { return old.pattern == made.pattern; });
        return m_workspace.setRules(QList<Rule>{made} + rules);
    });
    if (saved)
        QDialog::accept();
    else
        m_banner->setContent({{Banner::Level::Failure, saved.error()}});
}

} // namespace trainscope
