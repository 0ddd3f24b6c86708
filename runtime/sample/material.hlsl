// The sample's two entry points. They only bind textures and pass values on, as a material's nodes do.
#include "popups.ush"

Texture2D<float4> frame_table : register(t0);
Texture2D<float4> records : register(t1);
Texture2D<float4> looks : register(t2);
Texture2D<float4> glyphs : register(t3);
Texture2D<float4> phrases : register(t4);
Texture2D<float4> distances : register(t5);
Texture2D<float4> paints : register(t6);
SamplerState paint_sampler : register(s7);

// Each instance is one quad, as a strip of four corners.
float4 vert(uint corner : SV_VertexID, uint quad : SV_InstanceID, out CcShading shading : TEXCOORD0) : SV_Position {
    CcPlacedCorner placed = cc_popup_vertex(frame_table, records, looks, glyphs, phrases, distances, quad, float2(corner & 1, corner >> 1));
    shading = placed.shading;
    return float4(placed.spot, 0.0, 1.0);
}

float4 frag(CcShading shading : TEXCOORD0) : SV_Target {
    // There is no scenery here to hide a popup.
    const float scenery_cm = 0.0;
    return cc_popup_pixel(frame_table, looks, distances, paints, paint_sampler, shading.uvs, shading.fill_color_and_depth,
                          shading.outline_color_and_opacity, shading.coverage_terms, scenery_cm);
}
