#include "widgets/common/Splitter.h"

#include "core/workspace/Workspace.h"

#include <QSplitter>

namespace trainscope {

void rememberSizes(QSplitter &splitter, Workspace &workspace, const QString &key)
{
    QList<int> sizes;
    for (const QString &size : workspace.view().text(key).split(u' ', Qt::SkipEmptyParts))
        sizes += size.toInt();
    if (sizes.size() == splitter.count())
        splitter.setSizes(sizes);

    QObject::connect(&splitter, &QSplitter::splitterMoved, &workspace, [&splitter, &workspace, key] {
        QStringList texts;
        for (const int size : splitter.sizes())
            texts += QString::number(size);
        workspace.view().setText(key, texts.join(u' '));
    });
}

std::optional<int> rememberedSize(const Workspace &workspace, const QString &key, int pane)
{
    const QStringList sizes = workspace.view().text(key).split(u' ', Qt::SkipEmptyParts);
    return pane < sizes.size() ? std::optional(sizes[pane].toInt()) : std::nullopt;
}

void togglePane(QSplitter &splitter, int pane, int size)
{
    QList<int> sizes(2, splitter.orientation() == Qt::Horizontal ? splitter.width() : splitter.height());
    sizes[pane] = splitter.sizes().at(pane) > 0 ? 0 : size;
    sizes[1 - pane] -= sizes[pane];
    splitter.setSizes(sizes);
    emit splitter.splitterMoved(0, 1);
}

} // namespace trainscope
