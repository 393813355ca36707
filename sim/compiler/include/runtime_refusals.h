// What NVIDIA's runtime has, and cudasim lacks.
#pragma once

// clang-format off

// Surfaces
#pragma cudasim unsupported( \
    cudaSurface*, cudaCreateSurfaceObject, cudaDestroySurfaceObject, \
    cudaGetSurfaceObjectResourceDesc)

// Mipmapped, sparse or planar arrays
#pragma cudasim unsupported( \
    cudaMipmapped*, cudaMallocMipmappedArray, cudaFreeMipmappedArray, \
    cudaGetMipmappedArrayLevel, cudaArrayGet*, cudaArraySparse*, \
    cudaArrayMemoryRequirements)

// Sharing with graphics
#pragma cudasim unsupported( \
    cudaGraphics*, cudaGL*, cudaWGL*)

// Sharing with other processes
#pragma cudasim unsupported( \
    cudaIpc*, cudaExternal*, cudaImport*, cudaDestroyExternal*, \
    cudaSignalExternal*, cudaWaitExternal*, cudaDeviceGetNvSci*)

// Loading code
#pragma cudasim unsupported( \
    cudaLibrary*, cudaJit*, cudaKernel_t, cudaFunction_t, cudaGetKernel, \
    cudaKernelSet*, cudaGetFuncBySymbol, cudaGetDriverEntryPoint*, \
    cudaGetExportTable)

// Launch attributes, clusters or cache policies
#pragma cudasim unsupported( \
    cudaLaunchKernelEx*, cudaLaunchConfig_t, cudaLaunchAttribute*, \
    cudaStreamAttr*, cudaKernelNodeAttr*, cudaAccessP*, cudaCluster*, \
    cudaOccupancyMaxActiveClusters, cudaOccupancyMaxPotentialClusterSize, \
    cudaCtxResetPersistingL2Cache, cudaStreamCopyAttributes, \
    cudaStreamGetAttribute, cudaStreamSetAttribute)

// The rest of the graph calls
#pragma cudasim unsupported( \
    cudaGraphAddChild*, cudaGraphAddEvent*, cudaGraphAddExternal*, \
    cudaGraphAddMemAllocNode, cudaGraphAddMemFreeNode, \
    cudaGraphAddMemcpyNodeFromSymbol, cudaGraphAddMemcpyNodeToSymbol, \
    cudaGraphAddNode, cudaGraphChild*, cudaGraphCond*, cudaGraphDebug*, \
    cudaGraphDestroyNode, cudaGraphEvent*, cudaGraphExecChild*, \
    cudaGraphExecEvent*, cudaGraphExecExternal*, cudaGraphExecGetFlags, \
    cudaGraphExecHost*, cudaGraphExecMem*, cudaGraphExecNode*, \
    cudaGraphExternal*, cudaGraphGetEdges, cudaGraphGetRootNodes, \
    cudaGraphHost*, cudaGraphInstantiateWithParams, \
    cudaGraphInstantiateParams, cudaGraphKernelNode*, cudaGraphMem*, \
    cudaGraphNodeGet*, cudaGraphNodeSet*, cudaGraphNodeParams, cudaGraphRe*, \
    cudaUserObject*, cudaMemAllocNodeParams, cudaStreamBeginCaptureToGraph, \
    cudaStreamGetCaptureInfo, cudaStreamUpdateCapture*, \
    cudaDeviceGraphMemTrim, cudaDeviceGetGraphMem*, cudaDeviceSetGraphMem*)

// The rest of the memory calls
#pragma cudasim unsupported( \
    cudaMemDiscard*, cudaMemGetDefaultMemPool, cudaMemGetMemPool, \
    cudaMemSetMemPool, cudaDeviceSetMemPool, cudaMemPoolExport*, \
    cudaMemPoolImport*, cudaMemPoolGetAccess, cudaMemPoolSetAccess, \
    cudaMemAccess*, cudaMemPrefetchBatchAsync, cudaMemRange*, \
    cudaMemcpy3DBatch*, cudaMemcpy3DPeer*, cudaMemcpyArrayToArray, \
    cudaMemcpyBatchAsync, cudaMemcpyAttributes)

// Rarer questions and settings
#pragma cudasim unsupported( \
    cudaDeviceFlush*, cudaDeviceGetByPCIBusId, cudaDeviceGetHostAtomic*, \
    cudaDeviceGetP2PAtomic*, cudaDeviceGetSharedMemConfig, \
    cudaDeviceGetTexture*, cudaDeviceRegister*, cudaDeviceUnregister*, \
    cudaFuncGetName, cudaFuncGetParamInfo, cudaFuncSetSharedMemConfig, \
    cudaGetTextureObjectResourceViewDesc, cudaLogs*, cudaSetValidDevices)
