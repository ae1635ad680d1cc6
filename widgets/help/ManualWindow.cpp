#include "widgets/help/ManualWindow.h"

#include "core/base/Files.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr int PictureWidth = 760;

QString contentOf(const QString &file)
{
    return QString::fromUtf8(readSmallFile(":/docs/" + file, 1 << 20).value_or(QByteArray()));
}

/// As a forge makes it from a heading.
QString anchorOf(const QString &heading)
{
    static const QRegularExpression dropped(R"([^\p{L}\p{N} _-])");
    return heading.toLower().remove(dropped).replace(u' ', u'-');
}

class PageView : public QTextBrowser
{
public:
    /// Qt would show a picture at its full size, and scale it coarsely.
    QVariant loadResource(int type, const QUrl &name) override
    {
        QImage picture(":/docs/" + name.path());
        if (type != QTextDocument::ImageResource || picture.isNull())
            return {};
        const int width = std::min(picture.width(), PictureWidth);
        picture = picture.scaledToWidth(qRound(width * devicePixelRatio()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture;
    }
};

/// Qt's Markdown leaves no room around headings or within tables.
void giveRoom(QTextDocument &document)
{
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 1) {
            format.setTopMargin(Large);
            format.setBottomMargin(Small);
        }
        format.setNonBreakableLines(false);
        QTextCursor(block).setBlockFormat(format);
    }
    for (QTextFrame *frame : document.rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(theme::colors().border);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setCellSpacing(0);
            format.setCellPadding(Tight + 1);
            format.setTopMargin(Small);
            format.setBottomMargin(Small);
            table->setFormat(format);
        }
    }
}

} // namespace

ManualWindow::ManualWindow(QWidget *parent)
    : QDialog(parent)
    , m_pages(new QListWidget)
    , m_search(makeFilterField(tr("Search the manual")))
    , m_text(new PageView)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Manual"));
    const QList<std::pair<QString, QString>> pages = {
        {tr("guide.md", "The file of the guide in this language"), tr("Getting started")},
        {"connecting.md", tr("Connecting")},
        {"window.md", tr("The window")},
        {"charts.md", tr("Charts")},
        {"comparing.md", tr("Projects and sweeps")},
        {"exporting.md", tr("Reports and figures")},
        {"checkpoints.md", tr("Checkpoints")},
        {"runs.md", tr("Runs")},
        {"jobs.md", tr("Jobs and clusters")},
        {"cloud.md", tr("ModelArts jobs, OBS and S3")},
        {"diagnosis.md", tr("Failures")},
        {"away.md", tr("While you are away")},
        {"devices.md", tr("Devices")},
        {"trackers.md", tr("Trackers and media")},
        {"log-formats.md", tr("Log formats")},
        {"command-line.md", tr("Command line")},
        {"installing.md", tr("Installing")},
        {"storage.md", tr("Storage")},
        {"limits.md", tr("Limits and security")}};
    for (const auto &[file, title] : pages)
        (new QListWidgetItem(title, m_pages))->setData(Qt::UserRole, file);
    m_pages->setAccessibleName(tr("Pages"));
    m_text->setAccessibleName(tr("Manual"));
    m_text->setOpenLinks(false);
    m_text->setFont(theme::font(1.08));
    m_text->document()->setDocumentMargin(Large);

    auto *side = new QWidget;
    side->setFixedWidth(200);
    QBoxLayout *column = makeColumn(Small, side);
    column->addWidget(m_search);
    column->addWidget(m_pages, 1);

    QBoxLayout *row = makeRow(Medium, this, {Medium, Medium, Medium, Medium});
    row->addWidget(side);
    row->addWidget(m_text, 1);
    resize(1070, 660);

    connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem *item) {
        if (item)
            showPage(item->data(Qt::UserRole).toString());
    });
    connect(m_text, &QTextBrowser::anchorClicked, this, [this](const QUrl &url) { follow(url.toString()); });
    connect(m_search, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
    m_pages->setCurrentRow(0);
}

void ManualWindow::showPage(const QString &file)
{
    m_text->setMarkdown(contentOf(file));
    giveRoom(*m_text->document());
}

void ManualWindow::follow(const QString &link)
{
    if (link.startsWith("https://")) {
        QDesktopServices::openUrl(QUrl(link));
        return;
    }
    const QString file = link.section(u'#', 0, 0);
    const QModelIndexList listed =
        m_pages->model()->match(m_pages->model()->index(0, 0), Qt::UserRole, file, 1, Qt::MatchExactly);
    if (!listed.isEmpty()) {
        m_pages->setCurrentIndex(listed.front());
    } else if (!file.isEmpty() && !contentOf(file).isEmpty()) {
        m_pages->setCurrentRow(-1);
        showPage(file);
    }
    scrollToHeading(link.section(u'#', 1));
}

void ManualWindow::scrollToHeading(const QString &anchor)
{
    const QTextDocument &document = *m_text->document();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == anchor) {
            document.documentLayout()->documentSize(); // It lays out the rest, so that the page can scroll so far.
            m_text->verticalScrollBar()->setValue(int(document.documentLayout()->blockBoundingRect(block).top())
                                                  - Small);
            return;
        }
    }
}

/// It goes on into the next page that holds the text, and wraps round.
void ManualWindow::findNext()
{
    const QString text = m_search->text().trimmed();
    const int first = m_pages->currentRow();
    for (int tried = 1; !text.isEmpty() && !m_text->find(text) && tried <= m_pages->count(); ++tried) {
        const int row = (first + tried) % m_pages->count();
        if (contentOf(m_pages->item(row)->data(Qt::UserRole).toString()).contains(text, Qt::CaseInsensitive)) {
            m_pages->setCurrentRow(row);
            m_text->moveCursor(QTextCursor::Start);
        }
    }
}

} // namespace trainscope
