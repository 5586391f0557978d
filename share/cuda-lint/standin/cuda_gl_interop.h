// Sharing OpenGL's buffers and images.
#pragma once

#include "cuda_runtime_api.h"

// The toolkit takes OpenGL's types from here, and programs rely on that.
#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#else
typedef unsigned GLuint, GLenum;
#endif

extern "C" {
cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource,
                                         GLuint buffer, unsigned flags);
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *resource,
                                        GLuint image, GLenum target,
                                        unsigned flags);
cudaError_t cudaGLSetGLDevice(int device);
}
