#include "widgets/export/FigureDialog.h"

#include "core/workspace/ViewSettings.h"
#include "widgets/charts/ChartSettings.h"
#include "widgets/common/Controls.h"
#include "widgets/common/Questions.h"
#include "widgets/theme/Theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFontComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>
#include <QToolButton>

namespace trainscope {

using namespace std::chrono_literals;
using namespace theme::space;

namespace {

constexpr int TickedAtFirst = 4;
constexpr int MostPreviewed = 12;
constexpr int PrintResolution = 300;
constexpr double PixelsPerMillimetre = FigureStyle::PixelsPerInch / 25.4;

QSpinBox *makeSpinBox(const QString &name, int least, int most, const QString &value, const QString &suffix = {})
{
    auto *box = new QSpinBox;
    box->setAccessibleName(name);
    box->setRange(least, most);
    box->setValue(value.toInt());
    box->setSuffix(suffix);
    return box;
}

} // namespace

FigureDialog::FigureDialog(const Charts &charts, const ChartSettings &settings, ViewSettings &view, QWidget *parent)
    : QDialog(parent)
    , m_charts(charts)
    , m_settings(settings)
    , m_view(view)
    , m_list(new QTableWidget(int(charts.size()), 3))
    , m_width(makeSpinBox(tr("Width"), 40, 1000, view.text("figure_width", "175"), tr(" mm")))
    , m_height(makeSpinBox(tr("Height of a chart"), 25, 500, view.text("figure_height", "60"), tr(" mm")))
    , m_columns(makeSpinBox(tr("Columns"), 1, 8, view.text("figure_columns", "2")))
    , m_font(new QFontComboBox)
    , m_fontSize(new QDoubleSpinBox)
    , m_legend(new QComboBox)
    , m_dark(new QCheckBox(tr("Dark background")))
    , m_preview(makeLabel())
    , m_status(makeWrappingLabel({}, "muted"))
    , m_refresh([this] { showPreview(); }, 100ms)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Save a Figure"));
    listCharts();
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setAccessibleName(tr("Preview"));
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QToolButton *all = makeLinkButton(tr("All"));
    QToolButton *none = makeLinkButton(tr("None"));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton *copyButton = buttons->addButton(tr("Copy"), QDialogButtonBox::ActionRole);
    QPushButton *saveButton = buttons->addButton(tr("Save…"), QDialogButtonBox::ActionRole);
    saveButton->setDefault(true);

    QBoxLayout *listHeading = makeRow(Medium);
    listHeading->addWidget(makeLabel(tr("Double-click a label to change it."), "muted"), 1);
    listHeading->addWidget(all);
    listHeading->addWidget(none);

    auto *choices = new QWidget;
    choices->setFixedWidth(400);
    QBoxLayout *left = makeColumn(Small, choices);
    left->addLayout(listHeading);
    left->addWidget(m_list, 1);
    left->addLayout(makeForm());

    QBoxLayout *row = makeRow(Large);
    row->addWidget(choices);
    row->addWidget(m_preview, 1);

    QBoxLayout *footer = makeRow(Medium);
    footer->addWidget(m_status, 1);
    footer->addWidget(buttons);

    QBoxLayout *column = makeColumn(Medium, this, {Large, Large, Large, Large});
    column->addLayout(row, 1);
    column->addLayout(footer);
    resize(1120, 600);

    connect(m_list, &QTableWidget::itemChanged, &m_refresh, &Throttle::request);
    connect(all, &QToolButton::clicked, this, [this] { tickAll(true); });
    connect(none, &QToolButton::clicked, this, [this] { tickAll(false); });
    connect(copyButton, &QPushButton::clicked, this, &FigureDialog::copy);
    connect(saveButton, &QPushButton::clicked, this, &FigureDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::finished, this, &FigureDialog::rememberStyle);
}

void FigureDialog::listCharts()
{
    m_list->setAccessibleName(tr("Charts in the figure"));
    m_list->setHorizontalHeaderLabels({tr("Title"), tr("X label"), tr("Y label")});
    m_list->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_list->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_list->verticalHeader()->hide();
    m_list->setShowGrid(false);
    m_list->setWordWrap(false);
    m_list->setTabKeyNavigation(false);
    for (int row = 0; row < m_charts.size(); ++row) {
        const FigureChart chart = FigureChart::of(m_charts[row], m_settings.options());
        m_list->setItem(row, Title, new QTableWidgetItem(chart.title));
        m_list->setItem(row, XLabel, new QTableWidgetItem(chart.xLabel));
        m_list->setItem(row, YLabel, new QTableWidgetItem(chart.yLabel));
        const bool isTicked = row < TickedAtFirst || chart.curves->plan().isCustom();
        m_list->item(row, Title)->setCheckState(isTicked ? Qt::Checked : Qt::Unchecked);
    }
}

QLayout *FigureDialog::makeForm()
{
    m_font->setAccessibleName(tr("Font"));
    m_font->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_font->setCurrentFont(m_view.text("figure_font", QFontInfo(font()).family()));
    m_fontSize->setAccessibleName(tr("Font size"));
    m_fontSize->setRange(4, 48);
    m_fontSize->setDecimals(1);
    m_fontSize->setSuffix(tr(" pt"));
    m_fontSize->setValue(m_view.text("figure_font_size", "8").toDouble());
    m_legend->setAccessibleName(tr("Legend"));
    m_legend->addItems({tr("Above"), tr("Below"), tr("None")});
    m_legend->setCurrentIndex(std::clamp(m_view.text("figure_legend").toInt(), 0, m_legend->count() - 1));
    m_dark->setChecked(m_view.flag("figure_dark"));

    QBoxLayout *fontRow = makeRow(Small);
    fontRow->addWidget(m_font, 1);
    fontRow->addWidget(m_fontSize);

    QBoxLayout *legendRow = makeRow(Medium);
    legendRow->addWidget(m_legend, 1);
    legendRow->addWidget(m_dark);

    auto *form = new QFormLayout;
    form->setSpacing(Small);
    for (QSpinBox *box : {m_width, m_height, m_columns}) {
        form->addRow(box->accessibleName(), box);
        connect(box, &QSpinBox::valueChanged, &m_refresh, &Throttle::request);
    }
    form->addRow(tr("Font"), fontRow);
    form->addRow(tr("Legend"), legendRow);

    connect(m_font, &QFontComboBox::currentFontChanged, &m_refresh, &Throttle::request);
    connect(m_fontSize, &QDoubleSpinBox::valueChanged, &m_refresh, &Throttle::request);
    connect(m_legend, &QComboBox::currentIndexChanged, &m_refresh, &Throttle::request);
    connect(m_dark, &QCheckBox::toggled, &m_refresh, &Throttle::request);
    return form;
}

void FigureDialog::rememberStyle()
{
    m_view.setText("figure_width", QString::number(m_width->value()));
    m_view.setText("figure_height", QString::number(m_height->value()));
    m_view.setText("figure_columns", QString::number(m_columns->value()));
    m_view.setText("figure_font", m_font->currentText());
    m_view.setText("figure_font_size", QString::number(m_fontSize->value()));
    m_view.setText("figure_legend", QString::number(m_legend->currentIndex()));
    m_view.setFlag("figure_dark", m_dark->isChecked());
}

void FigureDialog::tickAll(bool isTicked)
{
    for (int row = 0; row < m_list->rowCount(); ++row)
        m_list->item(row, Title)->setCheckState(isTicked ? Qt::Checked : Qt::Unchecked);
}

QList<FigureChart> FigureDialog::chosenCharts() const
{
    QList<FigureChart> charts;
    for (int row = 0; row < m_list->rowCount(); ++row) {
        const auto textOf = [&](Column column) { return m_list->item(row, column)->text().trimmed(); };
        if (m_list->item(row, Title)->checkState() == Qt::Checked)
            charts += {m_charts[row], textOf(Title), textOf(XLabel), textOf(YLabel)};
    }
    return charts;
}

ChartFigure FigureDialog::figureOf(const QList<FigureChart> &charts, int dotsPerInch) const
{
    Charts curves;
    std::ranges::transform(charts, std::back_inserter(curves), &FigureChart::curves);
    const int columns = PanelLayout::of(curves, m_settings.options().sideBySide, m_columns->value()).columns;
    const QSize chartSize(qRound(m_width->value() * PixelsPerMillimetre / columns),
                          qRound(m_height->value() * PixelsPerMillimetre));
    return {charts,
            m_settings.options(),
            m_settings.zoom(),
            {chartSize, columns, m_font->currentText(), m_fontSize->value(),
             FigureStyle::LegendPlace(m_legend->currentIndex()), m_dark->isChecked(), dotsPerInch}};
}

void FigureDialog::showPreview()
{
    const QList<FigureChart> charts = chosenCharts();
    if (charts.isEmpty()) {
        m_preview->setText(tr("Tick a chart."));
        m_status->clear();
        return;
    }
    const QSizeF millimetres = QSizeF(figureOf(charts, PrintResolution).size()) / PixelsPerMillimetre;
    QString status = tr("%1 × %2 mm").arg(qRound(millimetres.width())).arg(qRound(millimetres.height()));
    if (charts.size() > MostPreviewed)
        status += QStringLiteral(" · ")
                  + tr("The preview has the first %1 of %2 charts.").arg(MostPreviewed).arg(charts.size());
    setLook(m_status, "muted");
    m_status->setText(status);

    const QList<FigureChart> previewed = charts.mid(0, MostPreviewed);
    const QSizeF page = figureOf(previewed, PrintResolution).size();
    const double zoom = std::min(m_preview->width() / page.width(), m_preview->height() / page.height());
    const int dotsPerInch = std::max(int(zoom * devicePixelRatio() * FigureStyle::PixelsPerInch), 1);
    QImage image = figureOf(previewed, dotsPerInch).toImage().value_or(QImage());
    image.setDevicePixelRatio(devicePixelRatio());
    m_preview->setPixmap(QPixmap::fromImage(image));
}

void FigureDialog::copy()
{
    if (chosenCharts().isEmpty())
        return;
    const Result<QImage> image = figureOf(chosenCharts(), PrintResolution).toImage();
    if (image)
        QApplication::clipboard()->setImage(*image);
    setLook(m_status, image ? QStringLiteral("muted") : QStringLiteral("fault"));
    m_status->setText(image ? tr("Copied.") : image.error().text());
}

void FigureDialog::save()
{
    const QStringList kinds = {tr("PDF document (*.pdf)"), tr("SVG drawing (*.svg)"), tr("PNG image (*.png)")};
    questions::askSavePath(this, this, tr("Save a Figure"), tr("figure"), kinds, [this](const QString &path) {
        if (const Result<> result = figureOf(chosenCharts(), PrintResolution).save(path); !result) {
            setLook(m_status, "fault");
            m_status->setText(result.error().text());
            return;
        }
        emit saved(path);
        accept();
    });
}

void FigureDialog::resizeEvent(QResizeEvent *event)
{
    QDialog::resizeEvent(event);
    m_refresh.request();
}

} // namespace trainscope
