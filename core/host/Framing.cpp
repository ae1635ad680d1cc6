#include "core/host/Framing.h"

#include "core/base/Encoding.h"
#include "core/base/Text.h"
#include "core/host/StatOutput.h"

#include <QUuid>

namespace trainscope::framing {

QByteArray newMarker()
{
    return QUuid::createUuid().toByteArray(QUuid::Id128);
}

QByteArray prologue(const QByteArray &marker)
{
    return "LC_ALL=C; export LC_ALL; exec 3>&1; m=" + marker + "; frame() { printf '%s%s %s%s' $m $? \"$e\" $m; }\n"
           + statOutput::Definitions;
}

QByteArray command(const QByteArray &script)
{
    return "e=$({ " + script + "\n} 2>&1 >&3 3>&- </dev/null); frame\n";
}

CommandOutput outcome(const QByteArray &output, const QByteArray &trailer)
{
    const qsizetype space = trailer.indexOf(' ');
    return {trailer.left(space).toInt(), output, decodeText(viewOf(trailer.mid(space + 1)))};
}

} // namespace trainscope::framing
