#include "rasters/exr_file.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfStdIO.h>

#include <memory>
#include <string>
#include <vector>

struct ExrFile {
    struct Channel {
        int part;
        std::string name;
    };
    Imf::StdISStream stream;
    std::unique_ptr<Imf::MultiPartInputFile> parts;
    Imath::Box2i window;
    std::vector<Channel> channels;
};

static std::string complaint;

const char *exr_complaint(void) { return complaint.c_str(); }

ExrFile *exr_open(const uint8_t *bytes, size_t count, int32_t most_side, int32_t *width, int32_t *height) try {
    Imf::Header::setMaxImageSize(most_side, most_side);
    Imf::Header::setMaxTileSize(most_side, most_side);
    auto file = std::make_unique<ExrFile>();
    file->stream.str(std::string(reinterpret_cast<const char *>(bytes), count));
    file->parts = std::make_unique<Imf::MultiPartInputFile>(file->stream);
    file->window = file->parts->header(0).dataWindow();
    for (int part = 0; part < file->parts->parts(); part++) {
        const Imf::Header &header = file->parts->header(part);
        for (auto each = header.channels().begin(); each != header.channels().end(); ++each) {
            if (header.dataWindow() == file->window && each.channel().xSampling == 1 && each.channel().ySampling == 1) {
                file->channels.push_back({part, each.name()});
            }
        }
    }
    *width = file->window.size().x + 1;
    *height = file->window.size().y + 1;
    return file.release();
} catch (const std::exception &error) {
    complaint = error.what();
    return nullptr;
}

void exr_close(ExrFile *file) { delete file; }

const char *exr_channel_name(const ExrFile *file, int32_t index) {
    return size_t(index) < file->channels.size() ? file->channels[size_t(index)].name.c_str() : nullptr;
}

bool exr_read_channel(ExrFile *file, int32_t index, float *samples) try {
    const ExrFile::Channel &channel = file->channels.at(size_t(index));
    Imf::InputPart part(*file->parts, channel.part);
    Imf::FrameBuffer frame;
    frame.insert(channel.name, Imf::Slice::Make(Imf::FLOAT, samples, file->window));
    part.setFrameBuffer(frame);
    part.readPixels(file->window.min.y, file->window.max.y);
    return true;
} catch (const std::exception &error) {
    complaint = error.what();
    return false;
}
