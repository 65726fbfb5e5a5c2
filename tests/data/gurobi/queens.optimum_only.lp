\ LP format - for model browsing. Use MPS format to capture full model detail.
Maximize
  x[0,0] + x[0,1] + x[0,2] + x[0,3] + x[1,0] + x[1,1] + x[1,2] + x[1,3]
   + x[2,0] + x[2,1] + x[2,2] + x[2,3] + x[3,0] + x[3,1] + x[3,2] + x[3,3]
Subject To
 line[0]: x[0,0] + x[0,1] + x[0,2] + x[0,3] + Rgline[0] = 1
 line[1]: x[1,0] + x[1,1] + x[1,2] + x[1,3] + Rgline[1] = 1
 line[2]: x[2,0] + x[2,1] + x[2,2] + x[2,3] + Rgline[2] = 1
 line[3]: x[3,0] + x[3,1] + x[3,2] + x[3,3] + Rgline[3] = 1
 line[4]: x[0,0] + x[1,0] + x[2,0] + x[3,0] + Rgline[4] = 1
 line[5]: x[0,1] + x[1,1] + x[2,1] + x[3,1] + Rgline[5] = 1
 line[6]: x[0,2] + x[1,2] + x[2,2] + x[3,2] + Rgline[6] = 1
 line[7]: x[0,3] + x[1,3] + x[2,3] + x[3,3] + Rgline[7] = 1
 line[8]: x[0,1] + x[1,0] + Rgline[8] = 1
 line[9]: x[0,2] + x[1,1] + x[2,0] + Rgline[9] = 1
 line[10]: x[0,3] + x[1,2] + x[2,1] + x[3,0] + Rgline[10] = 1
 line[11]: x[1,3] + x[2,2] + x[3,1] + Rgline[11] = 1
 line[12]: x[2,3] + x[3,2] + Rgline[12] = 1
 line[13]: x[0,2] + x[1,3] + Rgline[13] = 1
 line[14]: x[0,1] + x[1,2] + x[2,3] + Rgline[14] = 1
 line[15]: x[0,0] + x[1,1] + x[2,2] + x[3,3] + Rgline[15] = 1
 line[16]: x[1,0] + x[2,1] + x[3,2] + Rgline[16] = 1
 line[17]: x[2,0] + x[3,1] + Rgline[17] = 1
Bounds
\ Note: variable lower bounds are 0 unless specified otherwise
 Rgline[0] = 0
 Rgline[1] = 0
 Rgline[2] = 0
 Rgline[3] = 0
 Rgline[4] <= 1
 Rgline[5] <= 1
 Rgline[6] <= 1
 Rgline[7] <= 1
 Rgline[8] <= 1
 Rgline[9] <= 1
 Rgline[10] <= 1
 Rgline[11] <= 1
 Rgline[12] <= 1
 Rgline[13] <= 1
 Rgline[14] <= 1
 Rgline[15] <= 1
 Rgline[16] <= 1
 Rgline[17] <= 1
Binaries
 x[0,0] x[0,1] x[0,2] x[0,3] x[1,0] x[1,1] x[1,2] x[1,3] x[2,0] x[2,1]
 x[2,2] x[2,3] x[3,0] x[3,1] x[3,2] x[3,3]
End
