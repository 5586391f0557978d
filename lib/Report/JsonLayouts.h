//===- JsonLayouts.h - The members of each record in JSON -----------------===//
//
// The JSON report and the outcomes that workers send share these. A new member
// is a line with `Io.added`, so that stored reports are still read.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_JSONLAYOUTS_H
#define CUDALINT_REPORT_JSONLAYOUTS_H

#include "Report/JsonMapping.h"
#include "Report/Report.h"

namespace cudalint {

template <> struct JsonLayout<FilePlace> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io.path("file", V.File);
    Io("line", V.Line);
    Io("column", V.Column);
  }
};

template <> struct JsonLayout<Remark> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    JsonLayout<FilePlace>::map(Io, V.Where);
    Io("offset", V.Offset);
    Io("message", V.Text);
  }
};

template <> struct JsonLayout<Edit> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io.path("file", V.File);
    Io("offset", V.Offset);
    Io("length", V.Length);
    Io("text", V.Text);
    Io("fileHash", V.FileHash);
  }
};

template <> struct JsonLayout<Picture> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io("buffer", V.Buffer);
    Io("columns", V.Columns);
    Io("rows", V.Rows);
    Io("firstColumn", V.FirstColumn);
    Io("lastColumn", V.LastColumn);
    Io("firstRow", V.FirstRow);
    Io("lastRow", V.LastRow);
    Io("blockColumns", V.BlockColumns);
    Io("blockRows", V.BlockRows);
    Io("witnessColumn", V.WitnessColumn);
    Io("witnessRow", V.WitnessRow);
  }
};

template <> struct JsonLayout<Finding> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io("check", V.Check);
    Io("severity", V.Level);
    JsonLayout<Remark>::map(Io, V.Message);
    Io("source", V.SourceLine);
    Io("notes", V.Notes);
    Io("fix", V.Fix);
    Io("picture", V.Drawing);
  }
};

template <> struct JsonLayout<LaunchRow::Limit> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io("input", V.Input);
    Io("largest", V.Largest);
    Io("breaks", V.Breaks);
  }
};

template <> struct JsonLayout<LaunchRow> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    JsonLayout<FilePlace>::map(Io, V.Where);
    Io("kernel", V.Kernel);
    Io("grid", V.Grid);
    Io("block", V.Block);
    Io("sharedBytes", V.SharedBytes);
    Io("buffers", V.Buffers);
    Io("verdict", V.Result);
    Io("reason", V.Reason);
    Io.added("requires", V.Requires);
    Io("limits", V.Limits);
  }
};

template <> struct JsonLayout<UnreadFile> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io.path("file", V.File);
    Io("reason", V.Reason);
  }
};

template <> struct JsonLayout<Statistics> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io("launches", V.Launches);
    Io("launchesFollowed", V.LaunchesFollowed);
    Io("accessesDecided", V.AccessesDecided);
    Io("accessesUndecided", V.AccessesUndecided);
    Io("boundsHit", V.BoundsHit);
  }
};

template <> struct JsonLayout<UnitStatus> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io.path("file", V.File);
    Io("failure", V.Failure);
    Io("statistics", V.Figures);
    Io.added("cutShortBy", V.CutShortBy);
  }
};

template <> struct JsonLayout<Shard> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io("index", V.Index);
    Io("count", V.Count);
  }
};

template <> struct JsonLayout<Report> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io("shards", V.Shards);
    Io("findings", V.Findings);
    Io("units", V.Units);
    Io("launches", V.Launches);
    Io.addedPaths("leftOut", V.LeftOut);
    Io.added("unparsed", V.Unparsed);
  }
};

} // namespace cudalint

#endif // CUDALINT_REPORT_JSONLAYOUTS_H
